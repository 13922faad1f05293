//! Colours.

/// Red, green, blue and straight alpha, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: impl AsRef<[u8]>) -> Option<Self> {
        let digits = text.as_ref().strip_prefix(b"#")?;
        let digits_per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let mut channels = [255; 4];
        for (channel, digits) in channels.iter_mut().zip(digits.chunks_exact(digits_per_channel)) {
            // A single digit serves as both.
            let high = char::from(digits[0]).to_digit(16)?;
            let low = char::from(digits[digits_per_channel - 1]).to_digit(16)?;
            *channel = (high * 16 + low) as u8;
        }
        Some(Self(channels))
    }

    /// As `#rrggbbaa`. A user interface mixes many colours in each tick, and `format!` is too slow for that.
    pub fn to_hex(self) -> [u8; 9] {
        const DIGITS: &[u8; 16] = b"0123456789abcdef";
        let mut text = [b'#'; 9];
        for (index, channel) in self.0.into_iter().enumerate() {
            text[1 + 2 * index] = DIGITS[usize::from(channel / 16)];
            text[2 + 2 * index] = DIGITS[usize::from(channel % 16)];
        }
        text
    }

    #[inline]
    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    pub fn from_floats(channels: [f32; 4]) -> Self {
        Self(channels.map(|channel| (channel * 255.0 + 0.5) as u8))
    }

    pub fn to_floats(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }

    /// Multiplies channel by channel.
    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|i| ((u16::from(self.0[i]) * u16::from(tint.0[i]) + 255) >> 8) as u8))
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        let from = self.to_floats();
        let to = other.to_floats();
        Self::from_floats(std::array::from_fn(|i| from[i] + (to[i] - from[i]) * amount))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}
