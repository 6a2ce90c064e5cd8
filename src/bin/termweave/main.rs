use clap::Parser;

mod glossary;

#[derive(Parser)]
enum Command {
    Glossary(glossary::Args),
}

fn main() -> anyhow::Result<()> {
    let Command::Glossary(args) = Command::parse();
    glossary::run(args)
}
