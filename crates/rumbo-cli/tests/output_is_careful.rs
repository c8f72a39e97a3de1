//! `-o` keeps what a file's owner set, and leaves nothing else behind.
#![cfg(unix)]

mod support;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use support::Folder;

#[test]
fn a_replaced_file_keeps_its_mode_and_a_read_only_one_is_kept() {
    let folder = Folder::new().with("a.toml", "old");
    let path = folder.path("a.toml");
    fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
    assert!(folder.run("upgrade swoop -o a.toml").failure(1).contains("it is read-only"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    folder.run("upgrade swoop -o a.toml").success();
    assert!(fs::read_to_string(&path).unwrap().contains("rumbo = 2"));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.names(), ["a.toml"]);
}

#[test]
fn an_interrupt_ends_the_command_and_leaves_no_temporary_file() {
    let walls: String = (0..100_000).map(|x| format!("{x}.125,0.125,{x}.625,1.125\n")).collect();
    let folder = Folder::new().with("a.csv", walls);
    let mut child = folder.command("walls a.csv -o b.csv").stdout(Stdio::null()).spawn().unwrap();
    let is_being_written = |name: &String| {
        name.starts_with('.') && fs::metadata(folder.path(name)).is_ok_and(|it| it.len() > 0)
    };
    while child.try_wait().unwrap().is_none() {
        if folder.names().iter().any(is_being_written) {
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
            break;
        }
    }
    let status = child.wait().unwrap();
    assert!(status.success() || status.signal() == Some(2), "{status}");
    assert_eq!(folder.names(), ["a.csv", "b.csv"]);
}
