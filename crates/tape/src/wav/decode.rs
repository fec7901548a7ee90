//! From the bytes of a WAV, FLAC or MP3 file to its channels.

use std::io::{self, Read};

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadBytes, ReadOnlySource};
use symphonia::core::meta::MetadataOptions;

use super::MOST_MINUTES;
use super::channel::Channel;
use crate::ReadError;

/// Three samples to a half bit, as MAME's `castool` writes. Fewer cannot be timed.
const LEAST_RATE: u32 = 7200;
/// Higher rates are brought down to between this and its double.
const KEPT_RATE: u32 = 14_400;
/// A recording has one or two. The limit bounds the time for any other file.
const MOST_CHANNELS: usize = 2;
/// What a WAV file that was written to a pipe has for the length of a chunk.
const UNKNOWN_LENGTH: [u8; 4] = [0xFF; 4];

pub(super) fn channels(file: &[u8]) -> Result<Vec<Channel>, ReadError> {
    let header = open_ended_header(file)?;
    let mut reader = open(&header, file)?;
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
    let mut channels = vec![ChannelBuilder::new(rate); count];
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

/// The start of a WAV file, without the lengths that cannot be trusted. A recorder that was cut
/// off leaves them at zero. It is empty for other files.
fn open_ended_header(file: &[u8]) -> Result<Vec<u8>, Error> {
    if !file.starts_with(b"RIFF") {
        return Ok(Vec::new());
    }
    let mut header = [b"RIFF", &UNKNOWN_LENGTH[..]].concat();
    let sound_start = open(&header, file)?.into_inner().pos() as usize;
    let rest = file.get(header.len()..sound_start).and_then(|it| it.strip_suffix(b"\0\0\0\0"));
    header.extend(rest.into_iter().flat_map(|rest| [rest, &UNKNOWN_LENGTH]).flatten());
    Ok(header)
}

/// Reads `file` with `header` in the place of its first bytes.
fn open<'a>(header: &'a [u8], file: &'a [u8]) -> Result<Box<dyn FormatReader + 'a>, Error> {
    let rest = file.get(header.len()..).ok_or(io::Error::from(io::ErrorKind::UnexpectedEof))?;
    let source = Box::new(ReadOnlySource::new(header.chain(rest)));
    let stream = MediaSourceStream::new(source, Default::default());
    let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
    symphonia::default::get_probe().probe(&Hint::new(), stream, format, metadata)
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
    fn new(sample_rate: u32) -> Self {
        let samples_per_step = (sample_rate / KEPT_RATE).max(1);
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
