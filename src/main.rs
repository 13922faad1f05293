#![windows_subsystem = "windows"]

use include_dir::include_dir;
use moonrail::content::Embedded;

static EMBEDDED: Embedded = Embedded {
    scripts: include_dir!("$CARGO_MANIFEST_DIR/scripts"),
    mods: include_dir!("$CARGO_MANIFEST_DIR/mods"),
    levels: include_dir!("$CARGO_MANIFEST_DIR/levels"),
    templates: include_dir!("$CARGO_MANIFEST_DIR/templates"),
};

fn main() -> std::process::ExitCode {
    EMBEDDED.install();
    moonrail::cli::main()
}
