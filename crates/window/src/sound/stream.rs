//! Sound on Windows and macOS, where the system asks for samples from a thread of its own.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{BACKLOG, LEAD, Silence, samples_in};

pub struct Loudspeaker {
    queue: Arc<Mutex<VecDeque<i16>>>,
    rate: u32,
    _stream: cpal::Stream,
}

impl Loudspeaker {
    /// Opens the default device for mono samples that come at `rate` a second.
    pub fn open(rate: u32) -> Result<Self, Silence> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or(cpal::Error::new(cpal::ErrorKind::DeviceNotAvailable))?;
        let config = device.default_output_config()?.config();
        let (channels, host_rate) = (usize::from(config.channels), config.sample_rate);
        let queue = Arc::new(Mutex::new(VecDeque::new()));
        let (waiting, mut owed, mut sample) = (Arc::clone(&queue), 0, 0i16);
        let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
            for frame in buffer.chunks_mut(channels) {
                owed += rate;
                while owed >= host_rate {
                    (owed, sample) = (owed - host_rate, waiting.pop_front().unwrap_or(0));
                }
                frame.fill(f32::from(sample) / f32::from(i16::MAX));
            }
        };
        let stream = device.build_output_stream(config, fill, drop, None)?;
        stream.play()?;
        Ok(Self { queue, rate, _stream: stream })
    }

    pub fn play(&mut self, samples: &[i16]) {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        if queue.is_empty() {
            queue.resize(samples_in(LEAD, self.rate), 0);
        }
        let room = samples_in(BACKLOG, self.rate) - queue.len();
        queue.extend(samples.iter().take(room));
    }
}

impl From<cpal::Error> for Silence {
    fn from(error: cpal::Error) -> Self {
        Self(error.into())
    }
}
