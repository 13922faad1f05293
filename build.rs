//! The binary embeds these folders, and Cargo does not notice new files in them by itself.

fn main() {
    for folder in ["scripts", "mods", "levels", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
