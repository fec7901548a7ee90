//! From the bytes of a WAV, FLAC or MP3 file to its channels.

use std::io::Read;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::meta::MetadataOptions;

use super::MOST_MINUTES;
use super::channel::Channel;
use crate::ReadError;

/// Three samples to a half bit, as MAME's `castool` writes. Fewer cannot be timed.
const LEAST_RATE: u32 = 7200;
/// A recording has one or two. The limit bounds the time for any other file.
const MOST_CHANNELS: usize = 2;
/// What a WAV file that was written to a pipe has for the length of a chunk.
const UNKNOWN_LENGTH: [u8; 4] = [0xFF; 4];

/// Higher rates are brought down to between `kept_rate` and its double.
pub(super) fn channels(file: &[u8], kept_rate: u32) -> Result<Vec<Channel>, ReadError> {
    let (header, sound) = plain_wav(file).unwrap_or((Vec::new(), file));
    let source = Box::new(ReadOnlySource::new(header.as_slice().chain(sound)));
    let stream = MediaSourceStream::new(source, Default::default());
    let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
    let mut reader =
        symphonia::default::get_probe().probe(&Hint::new(), stream, format, metadata)?;
    let track = reader.default_track(TrackType::Audio);
    let parameters = track.and_then(|track| track.codec_params.as_ref()?.audio());
    let parameters = parameters.ok_or(Error::Unsupported("the file holds no sound"))?;
    let rate = parameters.sample_rate.unwrap_or(0);
    if rate < LEAST_RATE {
        return Err(ReadError::SampleRate(rate));
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
    let count = parameters.channels.as_ref().map_or(1, |it| it.count()).min(MOST_CHANNELS);
    let mut channels = vec![ChannelBuilder::new(rate, kept_rate); count];
    let (mut planes, mut position) = (Vec::<Vec<i16>>::new(), 0);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) => packet,
            // A file that is cut short is read as far as it goes.
            Ok(None) | Err(Error::IoError(_)) => break,
            Err(error) => return Err(error.into()),
        };
        let Ok(sound) = decoder.decode(&packet) else { continue };
        // Silence takes the place of damaged frames, so that it is reported like a dropout.
        let lost = u64::try_from(packet.pts.get()).unwrap_or(0).saturating_sub(position);
        position += lost + sound.frames() as u64;
        if position / u64::from(rate) > u64::from(MOST_MINUTES) * 60 {
            return Err(ReadError::RecordingTooLong);
        }
        sound.copy_to_vecs_planar(&mut planes);
        for (channel, samples) in channels.iter_mut().zip(&planes) {
            (0..lost).for_each(|_| channel.extend(&[0]));
            channel.extend(samples);
        }
    }
    Ok(channels.into_iter().map(ChannelBuilder::finish).collect())
}

/// A WAV file as a header that has only the format, and the sound that follows it.
///
/// The decoder trusts lengths, which a recorder that was cut off leaves at zero, and it loses its
/// place after a list of odd length.
fn plain_wav(file: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let mut header = [b"RIFF", &UNKNOWN_LENGTH[..], b"WAVE"].concat();
    let mut rest = file.strip_prefix(b"RIFF").and(file.get(header.len()..))?;
    loop {
        let (name, after_name) = rest.split_first_chunk::<4>()?;
        let (length, body) = after_name.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        if name == b"data" {
            header.extend([*name, UNKNOWN_LENGTH].as_flattened());
            return Some((header, body.get(..length).filter(|_| length > 0).unwrap_or(body)));
        }
        let after = body.get(length..)?;
        if name == b"fmt " {
            header.extend(&rest[..rest.len() - after.len()]);
        }
        // Not every program writes the zero that should follow a chunk of odd length.
        rest = after.strip_prefix(&[0]).unwrap_or(after);
    }
}

/// Gathers samples into steps.
#[derive(Clone)]
struct ChannelBuilder {
    channel: Channel,
    samples_per_step: u32,
    /// The samples that the next step still lacks.
    missing: u32,
    sum: i32,
}

impl ChannelBuilder {
    fn new(sample_rate: u32, kept_rate: u32) -> Self {
        let samples_per_step = (sample_rate / kept_rate).max(1);
        let rate = f64::from(sample_rate) / f64::from(samples_per_step);
        let channel = Channel { rate, sums: vec![0] };
        Self { channel, samples_per_step, missing: samples_per_step, sum: 0 }
    }

    fn extend(&mut self, samples: &[i16]) {
        let (mut sum, mut missing) = (self.sum, self.missing);
        for &sample in samples {
            (sum, missing) = (sum.wrapping_add(sample.into()), missing - 1);
            if missing == 0 {
                self.channel.sums.push(sum);
                missing = self.samples_per_step;
            }
        }
        (self.sum, self.missing) = (sum, missing);
    }

    fn finish(self) -> Channel {
        self.channel
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self::Sound(match error {
            Error::IoError(_) => "it ends within its header".to_owned(),
            other => other.to_string(),
        })
    }
}
