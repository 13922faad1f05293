//! On Windows the executable has no console of its own, so that a double click opens only the game's window.

use std::ffi::c_void;
use std::os::windows::io::AsRawHandle;

const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
const MB_ICONERROR: u32 = 0x10;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, title: *const u16, style: u32) -> i32;
}

/// Lets commands print in the terminal that they were typed in, if there is one. Redirected streams stay as they are.
pub fn use_parents_console() {
    AttachConsole(ATTACH_PARENT_PROCESS);
}

/// After a double click nobody can read standard error, so a message box says why the game did not open.
pub fn show_if_unseen(message: &str) {
    if !std::io::stderr().as_raw_handle().is_null() {
        return;
    }
    let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
    // SAFETY: the text ends with a zero and outlives the call. The owner and the title may be null.
    unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), std::ptr::null(), MB_ICONERROR) };
}
