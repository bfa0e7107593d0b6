//! A block coordinate, as a spreadsheet or the game's debug screen writes it.

use std::fmt;

/// The edge of the game's world, in blocks from the origin.
const WORLD_LIMIT: i32 = 30_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BadCoordinate {
    NotANumber,
    /// `1.234` is one thousand and more in some countries, and a little over one in others.
    Ambiguous,
    /// `1.23E+04` is what a narrow column leaves of 12345.
    Rounded,
    BeyondTheWorld,
}

impl fmt::Display for BadCoordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => f.write_str("is not a number of blocks"),
            Self::Ambiguous => f.write_str(
                "could have a thousands separator or a decimal mark; \
                 write the whole number without either",
            ),
            Self::Rounded => f.write_str("may have lost digits; save it as a plain number"),
            Self::BeyondTheWorld => write!(f, "is beyond the world's edge at ±{WORLD_LIMIT}"),
        }
    }
}

impl std::error::Error for BadCoordinate {}

/// The block that holds the coordinate: `-10.5` is in block -11.
pub(super) fn parse(text: &str) -> Result<i32, BadCoordinate> {
    // A leading apostrophe is how spreadsheets keep "-5" from being taken for a formula.
    let text = text.trim().trim_start_matches('\'');
    let block = match text.parse() {
        Ok(plain) => plain,
        Err(_) => scientific(text).unwrap_or_else(|| formatted(text))?,
    };
    match i32::try_from(block) {
        Ok(block) if (-WORLD_LIMIT..=WORLD_LIMIT).contains(&block) => Ok(block),
        _ => Err(BadCoordinate::BeyondTheWorld),
    }
}

/// Like [`parse`], in a file whose commas separate cells. A point is then a decimal mark, so
/// `-123.456` is the fraction that the game shows.
pub(super) fn parse_with_decimal_point(text: &str) -> Result<i32, BadCoordinate> {
    match parse(text) {
        Err(BadCoordinate::Ambiguous) if text.contains('.') => parse(&format!("{}0", text.trim())),
        parsed => parsed,
    }
}

/// `None` unless the text is of the form `1.5E+01`.
fn scientific(text: &str) -> Option<Result<i64, BadCoordinate>> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (value, exponent) =
        (text.replace(',', ".").parse::<f64>().ok()?, exponent.parse::<i64>().ok()?);
    let decimals = mantissa.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    Some(if exponent <= decimals as i64 {
        Ok(value.floor() as i64)
    } else {
        Err(BadCoordinate::Rounded)
    })
}

fn formatted(text: &str) -> Result<i64, BadCoordinate> {
    let (negative, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    };
    let (whole, fraction) = split_fraction(digits)?;
    let magnitude = ungroup(whole)?;
    let has_fraction = fraction.bytes().any(|digit| digit != b'0');
    Ok(if negative { -magnitude - i64::from(has_fraction) } else { magnitude })
}

fn split_fraction(text: &str) -> Result<(&str, &str), BadCoordinate> {
    let Some(at) = text.rfind(['.', ',']) else { return Ok((text, "")) };
    let (whole, mark, fraction) = (&text[..at], &text[at..=at], &text[at + 1..]);
    if whole.contains(mark) {
        Ok((text, ""))
    } else if !is_digits(fraction) {
        Err(BadCoordinate::NotANumber)
    } else if fraction.len() == 3 && is_digits(whole) && whole.len() <= 3 && !whole.starts_with('0')
    {
        Err(BadCoordinate::Ambiguous)
    } else {
        Ok((whole, fraction))
    }
}

/// Digits, alone or in groups of three.
fn ungroup(text: &str) -> Result<i64, BadCoordinate> {
    let mut groups = text.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’', '_']);
    let first = groups.next().unwrap_or_default();
    if !is_digits(first) || !groups.all(|g| is_digits(g) && g.len() == 3 && first.len() <= 3) {
        return Err(BadCoordinate::NotANumber);
    }
    text.bytes()
        .filter(u8::is_ascii_digit)
        .try_fold(0_u32, |sum, digit| sum.checked_mul(10)?.checked_add(u32::from(digit - b'0')))
        .map(i64::from)
        .ok_or(BadCoordinate::BeyondTheWorld)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coordinate_is_the_block_that_holds_it() {
        for (text, block) in [
            (" +12 ", 12),
            ("−12", -12),
            ("'-12", -12),
            ("12.00", 12),
            ("-12,0", -12),
            ("-10.5", -11),
            ("-1.25E+02", -125),
            ("-0.250", -1),
            ("1234.567", 1234),
            ("1\u{a0}234", 1234),
            ("1'234", 1234),
            ("1,234.00", 1234),
            ("-1.234.567", -1_234_567),
        ] {
            assert_eq!(parse(text), Ok(block), "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        assert_eq!(parse("1.23E+04"), Err(BadCoordinate::Rounded));
        for text in ["1.234", "-12,000"] {
            assert_eq!(parse(text), Err(BadCoordinate::Ambiguous), "{text}");
        }
        for text in ["", "-", "1O0", "12 34", "1.2.3", "~5", "NaN", "(5)"] {
            assert_eq!(parse(text), Err(BadCoordinate::NotANumber), "{text}");
        }
        for text in ["30000001", "-2147483648", "99999999999999999999999"] {
            assert_eq!(parse(text), Err(BadCoordinate::BeyondTheWorld), "{text}");
        }
    }
}
