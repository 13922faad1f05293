//! Sound: decoding and the output device. This is the only file that imports maudio.

mod voices;

use crate::view::Sound;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::data_source::sources::decoder::{Decoder, DecoderBuilder, DecoderOps, Owned};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use voices::{MAX_LOOPS, MAX_ONE_SHOTS, OUTPUT_RATE, Requests, Voices};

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

/// Checks that a file starts as a sound. One that is cut short later plays up to the cut.
pub fn probe(bytes: &[u8]) -> Result<(), String> {
    let mut stream = Stream::open(bytes.into()).ok_or("not a WAV, Ogg Vorbis, MP3 or FLAC sound")?;
    if stream.read(&mut [[0.0; 2]; 256]) == 0 { Err("the sound is empty".into()) } else { Ok(()) }
}

/// Plays sounds, or nothing where there is no device. No method waits for the device.
pub struct Mixer {
    requests: Arc<Mutex<Requests>>,
    /// Dropping it closes the device.
    _alive: mpsc::Sender<()>,
}

impl Mixer {
    pub fn new() -> Self {
        let requests = Arc::new(Mutex::new(Requests::default()));
        let (alive, dropped) = mpsc::channel();
        let shared = requests.clone();
        // Opening a device can take longer than starting a game. Without the thread there is only no sound.
        let _ = std::thread::Builder::new().name("sound".into()).spawn(move || {
            if let Some(_device) = open_device(shared) {
                let _ = dropped.recv();
            }
        });
        Self { requests, _alive: alive }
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
        let loops = loops.iter().take(MAX_LOOPS).map(|(name, sound)| (name.clone(), sound.clone())).collect();
        lock(&self.requests).loops = Some(loops);
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        lock(&self.requests).volume = Some(volume);
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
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
    const RTLD_LAZY: c_int = 1;
    unsafe extern "C" {
        fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
        fn dlsym(library: *mut c_void, name: *const c_char) -> Option<unsafe extern "C" fn(Handler) -> c_int>;
    }
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}
    // SAFETY: the symbol has this signature, but for the handler's variadic arguments, which Linux's calling
    // conventions let a callee ignore. The library is never closed, so the handler stays set.
    unsafe {
        let library = dlopen(c"libasound.so.2".as_ptr(), RTLD_LAZY);
        if !library.is_null()
            && let Some(set_handler) = dlsym(library, c"snd_lib_error_set_handler".as_ptr())
        {
            set_handler(ignore);
        }
    }
}

/// A file that is decoded as it plays, so that long music costs neither memory nor a pause.
struct Stream {
    decoder: Decoder<f32, Owned>,
    frames_per_second: u32,
}

impl Stream {
    fn open(bytes: Arc<[u8]>) -> Option<Self> {
        let decoder = DecoderBuilder::new_f32().channels(2).copy_memory(bytes).ok()?;
        let frames_per_second = DecoderOps::data_format(&decoder).ok()?.sample_rate.into();
        Some(Self { decoder, frames_per_second })
    }

    /// Returns how many frames it filled: none at the end.
    fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        self.decoder.read_pcm_frames_into(frames.as_flattened_mut()).unwrap_or(0)
    }

    fn rewind(&mut self) {
        // A failure shows as an empty read.
        let _ = self.decoder.seek_to_pcm_frame(0);
    }
}
