//! The sound device.

use super::{Mixer, OUTPUT_RATE, Output, Scene};
use maudio_sys::ffi;
use std::ffi::c_void;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// Not the null backend, which would mix for nobody, nor JACK, which prints when it has no server.
const BACKENDS: [ffi::ma_backend; 7] = [
    ffi::ma_backend_ma_backend_wasapi,
    ffi::ma_backend_ma_backend_dsound,
    ffi::ma_backend_ma_backend_coreaudio,
    ffi::ma_backend_ma_backend_sndio,
    ffi::ma_backend_ma_backend_pulseaudio,
    ffi::ma_backend_ma_backend_alsa,
    ffi::ma_backend_ma_backend_oss,
];
/// Scenes beyond these are dropped while the sound thread is busy. To the mixer that is a jump in time.
const MOST_WAITING: usize = 64;

/// Plays scenes, or nothing where there is no device. No method waits for the device or for a decoder.
pub struct Speakers {
    /// None among the scenes is a pause. Dropping this closes the device.
    scenes: SyncSender<Option<Scene>>,
    /// What the sound thread is to take, until that starts.
    waiting: Option<Receiver<Option<Scene>>>,
}

impl Default for Speakers {
    fn default() -> Self {
        let (scenes, waiting) = sync_channel(MOST_WAITING);
        Self { scenes, waiting: Some(waiting) }
    }
}

impl Speakers {
    /// Opens the device, once. Until then scenes wait.
    pub fn start(&mut self) {
        let Some(scenes) = self.waiting.take() else { return };
        // Opening a device can take longer than starting a game. If the thread cannot start, the game is silent.
        let _ = std::thread::Builder::new().name("sound".into()).spawn(move || play(scenes));
    }

    /// With no scene, all is paused.
    pub fn follow(&self, scene: Option<Scene>) {
        self.scenes.try_send(scene).ok();
    }
}

fn play(scenes: Receiver<Option<Scene>>) {
    let (mut mixer, mut output) = Mixer::new();
    while_playing(&mut output, || {
        for scene in scenes {
            match scene {
                Some(scene) => mixer.follow(&scene),
                None => mixer.set_paused(true),
            }
        }
    });
}

/// Calls `work` while a device plays `output`, or not at all if there is none.
fn while_playing(output: &mut Output, work: impl FnOnce()) {
    /// Closes the device also if `work` panics, since its thread must not outlive `output`.
    struct Open(*mut ffi::ma_device);

    impl Drop for Open {
        fn drop(&mut self) {
            // SAFETY: the device was initialised. This waits for its last callback.
            unsafe { ffi::ma_device_uninit(self.0) }
        }
    }

    #[cfg(target_os = "linux")]
    silence_alsa();
    let mut room = Box::<ffi::ma_device>::new_uninit();
    let device = room.as_mut_ptr();
    // SAFETY: the device stays in its box, and `output` is borrowed, until the device is closed.
    unsafe {
        let mut config = ffi::ma_device_config_init(ffi::ma_device_type_ma_device_type_playback);
        config.playback.format = ffi::ma_format_ma_format_f32;
        config.playback.channels = 2;
        config.sampleRate = OUTPUT_RATE;
        config.dataCallback = Some(fill);
        config.pUserData = std::ptr::from_mut(output).cast();
        let result =
            ffi::ma_device_init_ex(BACKENDS.as_ptr(), BACKENDS.len() as u32, std::ptr::null(), &config, device);
        if result != ffi::ma_result_MA_SUCCESS {
            return;
        }
    }
    let _open = Open(device);
    // SAFETY: it is initialised.
    if unsafe { ffi::ma_device_start(device) } == ffi::ma_result_MA_SUCCESS {
        work();
    }
}

unsafe extern "C" fn fill(device: *mut ffi::ma_device, samples: *mut c_void, _input: *const c_void, frames: u32) {
    // SAFETY: the user data is an `Output` that only this callback uses, and the buffer has that many frames of two `f32`.
    unsafe {
        let output = &mut *(*device).pUserData.cast::<Output>();
        output.fill(std::slice::from_raw_parts_mut(samples.cast(), 2 * frames as usize));
    }
}

/// ALSA prints a dozen lines to standard error when it finds no card, unless it has a handler for them.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    use std::ffi::{c_char, c_int};
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    type SetHandler = unsafe extern "C" fn(Handler) -> c_int;
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}
    let name = c"snd_lib_error_set_handler";
    // SAFETY: the symbol has this signature, but for the handler's variadic arguments, which Linux's calling
    // conventions let a callee ignore. The library is never closed, so the handler stays set.
    unsafe {
        let library = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_LAZY);
        if !library.is_null()
            && let Some(set_handler) =
                std::mem::transmute::<*mut c_void, Option<SetHandler>>(libc::dlsym(library, name.as_ptr()))
        {
            set_handler(ignore);
        }
    }
}
