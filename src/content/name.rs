//! When two file names are the same.

use unicode_normalization::UnicodeNormalization;

/// In Unicode's composed form (NFC), which keyboards type. macOS often stores `é` as `e` and a separate accent.
pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// What a file is found by: its name in lower case and composed, so that a package behaves alike on every system.
pub fn file_key(name: &str) -> String {
    composed(&name.to_lowercase())
}
