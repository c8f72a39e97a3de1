#[derive(clap::Args)]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not written yet")
    }
}
