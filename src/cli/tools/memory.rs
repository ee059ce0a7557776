//! An amount of memory on the command line.

use std::str::FromStr;

/// A size with its unit. As at Gomocup, a megabyte is 2^20 bytes.
#[derive(Clone)]
pub struct MemorySize(pub u64);

impl FromStr for MemorySize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim_end_matches(char::is_alphabetic);
        let shift = match text[number.len()..].to_ascii_lowercase().as_str() {
            "b" => Some(0),
            "k" | "kb" | "kib" => Some(10),
            "m" | "mb" | "mib" => Some(20),
            "g" | "gb" | "gib" => Some(30),
            _ => None,
        };
        let number = number.trim().parse().ok().filter(|number| (0.0..1e15).contains(number));
        let bytes = |(number, shift): (f64, i32)| Self((number * 2_f64.powi(shift)) as u64);
        number.zip(shift).map(bytes).ok_or("expected a size with its unit, such as 350MB or 2GB")
    }
}

/// The size of a hash table. A bare number is in megabytes.
pub fn parse_hash_bytes(text: &str) -> Result<usize, &'static str> {
    let MemorySize(bytes) = text.parse().or_else(|_| format!("{text}MB").parse())?;
    let bytes = Some(bytes).filter(|bytes| (1 << 20..=1 << 40).contains(bytes));
    Ok(bytes.ok_or("expected from 1MB to 1024GB")?.try_into().unwrap_or(usize::MAX))
}
