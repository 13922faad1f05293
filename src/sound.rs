//! The sound device.

mod voices;

use crate::view::Sound;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use voices::{MAX_ONE_SHOTS, OUTPUT_RATE, Requests, Voices};

/// Not the null backend, which would mix for nobody, nor JACK, which prints when it has no server.
const BACKENDS: [Backend; 7] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Oss,
];

/// Plays sounds, or nothing where there is no device. No method waits for the device.
#[derive(Default)]
pub struct Mixer {
    requests: Arc<Mutex<Requests>>,
    /// The device's thread waits on this channel, so dropping it closes the device.
    keep_alive: Option<mpsc::Sender<()>>,
}

impl Mixer {
    /// Opens the device, once. Until then sounds wait.
    pub fn start(&mut self) {
        if self.keep_alive.is_some() {
            return;
        }
        let (sender, receiver) = mpsc::channel();
        self.keep_alive = Some(sender);
        let requests = self.requests.clone();
        // Opening a device can take longer than starting a game. If the thread cannot start, the game is silent.
        let _ = std::thread::Builder::new().name("sound".into()).spawn(move || {
            if let Some(_device) = open_device(requests) {
                // Nothing is ever sent: this returns when the mixer is dropped.
                let _ = receiver.recv();
            }
        });
    }

    /// With too many playing, the oldest stops.
    pub fn play(&mut self, sound: &Sound) {
        let waiting = &mut lock(&self.requests).one_shots;
        if waiting.len() < MAX_ONE_SHOTS {
            waiting.push(sound.clone());
        }
    }

    /// Starts, stops and adjusts loops so that just these play.
    pub fn set_loops(&mut self, loops: &BTreeMap<String, Sound>) {
        lock(&self.requests).loops = Some(loops.clone());
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        lock(&self.requests).volume = Some(volume);
    }
}

fn lock(requests: &Mutex<Requests>) -> MutexGuard<'_, Requests> {
    requests.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open_device(requests: Arc<Mutex<Requests>>) -> Option<Device<f32>> {
    #[cfg(target_os = "linux")]
    silence_alsa();
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
    let mut voices = Voices::default();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Custom(OUTPUT_RATE))
        .with_callback(move |_, output| {
            let taken = std::mem::take(&mut *lock(&requests));
            voices.apply(taken);
            voices.mix(output.as_chunks_mut().0);
        })
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

/// ALSA prints a dozen lines to standard error when it finds no card, unless it has a handler for them.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    use std::ffi::{c_char, c_int, c_void};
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
