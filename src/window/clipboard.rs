//! The system's clipboard.
//!
//! On X11 miniquad's own drops the key events that come while it waits, may wait for ever, and does not tell other
//! programs that it has text.

use crate::input::MAX_CLIPBOARD;

#[derive(Default)]
pub struct Clipboard {
    /// Opened when it is first needed. On X11 it serves what was copied, for as long as it is kept.
    opened: Option<arboard::Clipboard>,
}

impl Clipboard {
    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let opened = match self.opened.take() {
            Some(opened) => opened,
            None => arboard::Clipboard::new()?,
        };
        Ok(self.opened.insert(opened))
    }

    pub fn copy(&mut self, text: &str) -> Result<(), String> {
        let result = self.open().and_then(|clipboard| clipboard.set_text(text));
        result.map_err(|error| format!("nothing was copied: {error}"))
    }

    /// Its text, which has no control characters but `\n`. It is empty if the clipboard has none.
    pub fn paste(&mut self) -> Result<String, String> {
        match self.open().and_then(arboard::Clipboard::get_text) {
            Ok(text) if text.len() > MAX_CLIPBOARD => {
                Err(format!("nothing was pasted: the clipboard has more than {} KB of text", MAX_CLIPBOARD >> 10))
            }
            Ok(text) => Ok(text.replace('\t', " ").replace(|letter: char| letter.is_control() && letter != '\n', "")),
            Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
            Err(error) => Err(format!("nothing was pasted: {error}")),
        }
    }
}
