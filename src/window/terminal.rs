//! On Windows the executable has no console of its own, so that a double click opens only the game's window.

use std::os::windows::io::AsRawHandle;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Lets commands print in the terminal that they were typed in, if there is one. Redirected streams stay as they are.
pub fn use_parents_console() {
    // SAFETY: it takes no pointers.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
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
