//! `rumbo completions` prints a script that works.

mod support;

use support::Folder;

#[test]
fn each_shell_gets_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = Folder::new().run(&format!("completions {shell}")).success();
        assert!(script.contains("preview") && script.contains("tile-boxes"), "{shell}");
    }
    assert!(Folder::new().run("completions csh").failure(2).contains("bash, elvish, fish"));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command_and_a_flag() {
    let script = Folder::new().run("completions bash").success();
    let folder = Folder::new().with("script", script);
    let presses = r#"source "$0"
        COMP_WORDS=(rumbo nea) COMP_CWORD=1; _rumbo rumbo nea rumbo; echo "${COMPREPLY[@]}"
        COMP_WORDS=(rumbo walls --tol) COMP_CWORD=2; _rumbo rumbo --tol walls; echo "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    let output = bash.args(["-c", presses]).arg(folder.path("script")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "nearest\n--tolerance\n", "{output:?}");
}
