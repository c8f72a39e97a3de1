//! A project's custom types, which give classes their defaults and enums their names.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::xml::PropertyList;
use crate::error::{LevelErrorKind::Malformed, Result};
use crate::file::json::{self, items, text};
use crate::file::xml;

#[derive(Default)]
pub(crate) struct Types {
    /// Each class's members, as a list of properties.
    pub(crate) classes: BTreeMap<String, Json>,
    pub(crate) enums: BTreeMap<String, Enum>,
}

pub(crate) struct Enum {
    pub(crate) values: Vec<String>,
    pub(crate) is_flags: bool,
}

impl Types {
    /// Reads a `.tiled-project`, or types exported as XML or JSON. Gives a link to any more of them.
    pub(crate) fn add(&mut self, file: &str) -> Result<Option<String>> {
        json::check_size(file)?;
        let fault = || Malformed.because("this is not a Tiled project, or a file of its types");
        if xml::is_xml(file) {
            let document = xml::parse(file)?;
            let root = Some(document.root()).filter(|root| root.tag() == "objecttypes");
            for class in root.ok_or_else(fault)?.children() {
                let members = serde_json::to_value(PropertyList(class, 0)).map_err(|_| fault())?;
                let name = class.attribute("name").unwrap_or_default();
                self.classes.entry(name.into()).or_insert(members);
            }
            return Ok(None);
        }
        let project: Json = json::parse(file)?;
        for it in items(project.get("propertyTypes").unwrap_or(&project)) {
            let name = text(&it["name"]).to_owned();
            if let Some(members) = it.get("members").or(it.get("properties")) {
                self.classes.entry(name).or_insert_with(|| members.clone());
            } else {
                let values = items(&it["values"]).iter().map(|it| text(it).into()).collect();
                self.enums.insert(name, Enum { values, is_flags: it["valuesAsFlags"] == true });
            }
        }
        Ok(Some(text(&project["objectTypesFile"]).to_owned()).filter(|link| !link.is_empty()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.enums.is_empty()
    }
}
