//! On Windows miniquad takes dropped files in but never reports them, and it
//! panics on a folder. So the message is taken from the window's queue before miniquad sees it.

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, MSG, PM_REMOVE, SetWindowsHookExW, WH_GETMESSAGE, WM_DROPFILES, WM_NULL,
};

/// No path is longer, in UTF-16 units.
const LONGEST_PATH: usize = 1 << 15;

thread_local!(static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) });

/// Call once, on the window's thread.
pub fn listen() {
    // SAFETY: the hook is for this thread only, and is a function that lasts as long as the program.
    unsafe { SetWindowsHookExW(WH_GETMESSAGE, Some(on_message), null_mut(), GetCurrentThreadId()) };
}

/// Those since the last call.
pub fn take() -> Vec<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn on_message(code: i32, flags: WPARAM, message: LPARAM) -> LRESULT {
    let is_leaving_the_queue = code >= 0 && flags as u32 & PM_REMOVE != 0;
    // SAFETY: for such a code Windows passes a message that the hook may change. A drop's has its list of files.
    unsafe {
        if is_leaving_the_queue
            && let Some(message) = (message as *mut MSG).as_mut()
            && message.message == WM_DROPFILES
        {
            let files = message.wParam as HDROP;
            let mut name = vec![0; LONGEST_PATH];
            for index in 0..DragQueryFileW(files, u32::MAX, null_mut(), 0) {
                let length = DragQueryFileW(files, index, name.as_mut_ptr(), LONGEST_PATH as u32);
                DROPPED.with_borrow_mut(|paths| paths.push(OsString::from_wide(&name[..length as usize]).into()));
            }
            DragFinish(files);
            message.message = WM_NULL;
        }
        CallNextHookEx(null_mut(), code, flags, message)
    }
}
