//! Gram matrices as bytes, a few rows at a time.

use crate::corpus::{has_extension, without_gz};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Tab-separated rows
    Tsv,
    /// NumPy's format, in 64-bit floats
    Npy,
    /// LIBSVM's precomputed kernel, for `svm-train -t 4`
    Libsvm,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of_file(name: &str) -> Self {
        let name = without_gz(name);
        match () {
            () if has_extension(name, &["npy"]) => Self::Npy,
            () if has_extension(name, &["libsvm", "svm"]) => Self::Libsvm,
            () => Self::Tsv,
        }
    }

    /// What comes before the first row.
    pub fn header(self, n_rows: usize, n_columns: usize) -> Vec<u8> {
        if self != Self::Npy {
            return Vec::new();
        }
        // Version 1.0, and the length of a description that is padded to end at byte 128.
        let start = b"\x93NUMPY\x01\x00\x76\x00";
        let description = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({n_rows}, {n_columns}), }}");
        [start, format!("{description:117}\n").as_bytes()].concat()
    }

    /// A run of rows, each with its number from 0 and its class, which only LIBSVM's format shows. Text reads
    /// back within a relative 1e-13.
    pub fn rows<'a>(self, rows: &[(usize, &[f64])], class: impl Fn(usize) -> &'a str) -> Vec<u8> {
        let n_values: usize = rows.iter().map(|(_, values)| values.len()).sum();
        let mut out = Vec::with_capacity(n_values * if self == Self::Npy { 8 } else { 24 });
        for &(row, values) in rows {
            match self {
                Self::Npy => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
                Self::Tsv => write_text(&mut out, values, |out, column| {
                    if column > 0 {
                        out.push(b'\t')
                    }
                }),
                Self::Libsvm => {
                    out.extend_from_slice(format!("{} 0:{}", class(row), row + 1).as_bytes());
                    write_text(&mut out, values, |out, column| {
                        out.push(b' ');
                        out.extend_from_slice(itoa::Buffer::new().format(column + 1).as_bytes());
                        out.push(b':');
                    });
                }
            }
        }
        out
    }
}

fn write_text(out: &mut Vec<u8>, values: &[f64], write_prefix: impl Fn(&mut Vec<u8>, usize)) {
    /// From here up, sixteen decimal places hold fourteen digits.
    const MIN_FIXED: f64 = 1e-3;
    let mut buffer = zmij::Buffer::new();
    for (column, &value) in values.iter().enumerate() {
        write_prefix(out, column);
        match (value == 0.0) | (MIN_FIXED..1.0).contains(&value) {
            true => write_fraction(out, value),
            false => out.extend_from_slice(buffer.format_finite(value).as_bytes()),
        }
    }
    out.push(b'\n');
}

/// Up to sixteen decimal places of a value below 1. Nearly all of a normalised matrix is such values, and their
/// shortest exact spelling takes twice as long to find.
#[inline]
fn write_fraction(out: &mut Vec<u8>, value: f64) {
    let places = (value * 1e16 + 0.5) as i64 as u64;
    let [high, low] = [places / 100_000_000, places % 100_000_000].map(|half| half as u32);
    let groups = [high / 10_000, high % 10_000, low / 10_000, low % 10_000];
    let digits = groups.iter().fold(0, |digits, &group| digits << 32 | u128::from(FOUR_DIGITS[group as usize]));
    let n_final_zeros = ((digits ^ u128::from_be_bytes([b'0'; 16])).trailing_zeros() as usize / 8).min(15);
    out.extend_from_slice(b"0.");
    out.extend_from_slice(&digits.to_be_bytes());
    out.truncate(out.len() - n_final_zeros);
}

/// `0000` to `9999` in ASCII, with the first digit in the highest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([u32::from_be_bytes(*b"0000"); 10_000], 0);
    while n < 10_000 {
        table[n] += u32::from_be_bytes([(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8]);
        n += 1;
    }
    table
};
