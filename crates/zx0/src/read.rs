//! A stream to the data it stands for.

use crate::format::{END_PAGE, FIRST_OFFSET, Format, MAX_OFFSET, PAGE};
use crate::{Error, within_limit};

pub(crate) fn stream(stream: &[u8], format: Format) -> Result<Vec<u8>, Error> {
    let mut input = Reader { format, stream, at: 0, bits: 0, bit_mask: 0, spare_bit: None };
    let mut data = Vec::new();
    let mut offset = FIRST_OFFSET;
    let mut new_offset = false;
    loop {
        if !new_offset {
            let length = input.number(false)?;
            within_limit(data.len() + length)?;
            data.extend(input.bytes(length)?);
            new_offset = input.bit()?;
        }
        let length = if new_offset {
            let page = input.number(format.inverts_page())?;
            if page == END_PAGE {
                break;
            }
            offset = (page - 1) * PAGE + input.low_offset()? + 1;
            input.number(false)? + 1
        } else {
            input.number(false)?
        };
        let from = data.len().checked_sub(offset).filter(|_| offset <= MAX_OFFSET);
        let from = from.ok_or(Error::BadOffset { at: input.at })?;
        let end = within_limit(data.len() + length)?;
        // A copy may overlap its own output, so it goes in doubling parts.
        while data.len() < end {
            data.extend_from_within(from..data.len().min(from + end - data.len()));
        }
        new_offset = input.bit()?;
    }
    match stream.len() - input.at {
        0 => Ok(data),
        count => Err(Error::Trailing { count }),
    }
}

struct Reader<'a> {
    format: Format,
    stream: &'a [u8],
    at: usize,
    bits: u8,
    bit_mask: u8,
    /// Bit 0 of the offset byte just read, which is the next bit.
    spare_bit: Option<bool>,
}

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Result<&[u8], Error> {
        let bytes = self.stream[self.at..].get(..count).ok_or(Error::Truncated)?;
        self.at += count;
        Ok(bytes)
    }

    fn bit(&mut self) -> Result<bool, Error> {
        if let Some(bit) = self.spare_bit.take() {
            return Ok(bit);
        }
        self.bit_mask >>= 1;
        if self.bit_mask == 0 {
            (self.bits, self.bit_mask) = (self.bytes(1)?[0], 0x80);
        }
        Ok(self.bits & self.bit_mask != 0)
    }

    fn number(&mut self, inverted: bool) -> Result<usize, Error> {
        let mut number = 1;
        while self.bit()? != self.format.stop_bit() {
            number = within_limit(2 * number + usize::from(self.bit()? != inverted))?;
        }
        Ok(number)
    }

    fn low_offset(&mut self) -> Result<usize, Error> {
        let byte = self.bytes(1)?[0];
        self.spare_bit = Some(byte & 1 == 1);
        Ok(usize::from((byte >> 1) ^ self.format.low_offset_mask()))
    }
}
