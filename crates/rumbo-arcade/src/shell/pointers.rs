use super::scene::{Input, Point};

/// Turns numbered pointers into inputs. The first to go down is a scene's pointer until it comes up,
/// and any others are [`Input::Finger`]s.
#[derive(Debug, Default)]
pub struct Pointers {
    main: Option<u32>,
    others: Vec<u32>,
}

impl Pointers {
    /// It went down here.
    pub fn press(&mut self, id: u32, place: Point) -> Input {
        if *self.main.get_or_insert(id) == id {
            return Input::Press(place);
        }
        self.others.push(id);
        Input::Finger(id, Some(place))
    }

    /// It moved here, down or not.
    pub fn slide(&self, id: u32, place: Point) -> Option<Input> {
        match self.others.contains(&id) {
            true => Some(Input::Finger(id, Some(place))),
            false => self.main.is_none_or(|main| main == id).then_some(Input::Move(place)),
        }
    }

    /// It came up.
    pub fn release(&mut self, id: u32) -> Input {
        self.others.retain(|&other| other != id);
        match self.main.take_if(|main| *main == id) {
            Some(_) => Input::Release,
            None => Input::Finger(id, None),
        }
    }
}
