//! Sound through ALSA, whose default device leads to PipeWire or PulseAudio where they run.
//!
//! The library is loaded at run time, so the tool builds and starts without it.

#![expect(unsafe_code, reason = "calls into a C library")]

use std::error::Error;
use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::{io, ptr};

use libloading::Library;

use super::{BACKLOG, LEAD, Silence, samples_in};

const LIBRARY: &str = "libasound.so.2";
const STREAM_PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
const MONO: c_uint = 1;
const MAY_RESAMPLE: c_int = 1;

/// ALSA's `snd_pcm_t *`.
type Pcm = *mut c_void;

pub struct Loudspeaker {
    alsa: Alsa,
    /// Open for as long as this value lives.
    pcm: Pcm,
    lead: Vec<i16>,
    is_running: bool,
}

impl Loudspeaker {
    /// Opens the default device for mono samples that come at `rate` a second.
    pub fn open(rate: u32) -> Result<Self, Silence> {
        Self::open_with(LIBRARY, rate).map_err(Silence)
    }

    fn open_with(library: &str, rate: u32) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let (alsa, mut pcm) = (Alsa::load(library)?, ptr::null_mut());
        // SAFETY: the name ends in a zero, and `pcm` may be written.
        let opened =
            unsafe { (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, NONBLOCK) };
        alsa.check(opened).map_err(|why| format!("ALSA has no default device: {why}"))?;
        let this = Self { alsa, pcm, lead: vec![0; samples_in(LEAD, rate)], is_running: false };
        let (access, latency) = (ACCESS_RW_INTERLEAVED, BACKLOG.as_micros() as c_uint);
        // SAFETY: the device is open.
        let set = unsafe {
            (this.alsa.set_params)(pcm, FORMAT_S16, access, MONO, rate, MAY_RESAMPLE, latency)
        };
        this.alsa.check(set).map_err(|why| format!("ALSA cannot play {rate} Hz: {why}"))?;
        Ok(this)
    }

    pub fn play(&mut self, samples: &[i16]) {
        if !samples.is_empty() {
            self.is_running = self.is_running && self.write(samples) || self.start_with(samples);
        }
    }

    fn start_with(&self, samples: &[i16]) -> bool {
        // SAFETY: the device is open.
        let is_prepared = unsafe { (self.alsa.prepare)(self.pcm) } >= 0;
        let is_fed = is_prepared && self.write(&self.lead) && self.write(samples);
        // SAFETY: the same. It fails, and does no harm, if a full buffer has started by itself.
        unsafe { (self.alsa.start)(self.pcm) };
        is_fed
    }

    /// False if the device has run dry, or has failed.
    fn write(&self, samples: &[i16]) -> bool {
        // SAFETY: the device is open, and each of its frames is one `i16`.
        let written =
            unsafe { (self.alsa.write)(self.pcm, samples.as_ptr(), samples.len() as c_ulong) };
        let error = || io::Error::from_raw_os_error(-written as c_int);
        written >= 0 || error().kind() == io::ErrorKind::WouldBlock
    }
}

impl Drop for Loudspeaker {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}

/// The functions that are used, as `alsa/pcm.h` and `alsa/error.h` declare them.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    prepare: unsafe extern "C" fn(Pcm) -> c_int,
    start: unsafe extern "C" fn(Pcm) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
}

impl Alsa {
    fn load(name: &str) -> Result<Self, libloading::Error> {
        /// It looks at none of the arguments that it is called with.
        extern "C" fn say_nothing() {}

        // SAFETY: the types are those of the headers. The library is never unloaded, so its
        // functions stay where they are.
        unsafe {
            let library = Box::leak(Box::new(Library::new(name)?));
            // ALSA would print eight lines for a missing device, and one for each gap.
            let set_error_handler: unsafe extern "C" fn(extern "C" fn()) -> c_int =
                *library.get("snd_lib_error_set_handler")?;
            set_error_handler(say_nothing);
            Ok(Self {
                open: *library.get("snd_pcm_open")?,
                set_params: *library.get("snd_pcm_set_params")?,
                prepare: *library.get("snd_pcm_prepare")?,
                start: *library.get("snd_pcm_start")?,
                write: *library.get("snd_pcm_writei")?,
                close: *library.get("snd_pcm_close")?,
                describe: *library.get("snd_strerror")?,
            })
        }
    }

    fn check(&self, code: c_int) -> Result<(), String> {
        if code >= 0 {
            return Ok(());
        }
        // SAFETY: any code has a text that ends in a zero.
        Err(unsafe { CStr::from_ptr((self.describe)(code)) }.to_string_lossy().into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_an_error_that_names_it() {
        let error = Loudspeaker::open_with("libnothing.so", 48_000).err().unwrap();
        assert!(format!("{error:?}").contains("libnothing.so"), "{error:?}");
    }
}
