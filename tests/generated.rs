//! Files that are made from the bindings. `UPDATE_GENERATED=1 cargo test --test generated` writes them anew.

use moonrail::api::{reference, stubs};
use std::path::Path;

#[test]
fn committed_stubs_and_reference_match_the_bindings() {
    let files = [
        ("types/moonrail.d.lua", stubs::for_packages()),
        ("types/host.d.lua", moonrail::kernel::host_stubs()),
        ("types/code.d.lua", moonrail::kernel::code_stubs()),
        ("docs/api.md", reference::markdown()),
    ];
    for (name, fresh) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            std::fs::write(&path, &fresh).unwrap();
        }
        let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(committed == fresh, "{name} is stale: run `UPDATE_GENERATED=1 cargo test --test generated`");
    }
}
