//! The columns, and how the values of several leaves make that of one token.

/// What a token of several leaves gets.
#[derive(Clone, Copy, Debug)]
enum Join {
    Sum,
    First,
    Last,
    Greatest,
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub name: &'static str,
    join: Join,
}

macro_rules! columns {
    ($($join:ident: $($name:literal)*;)*) => { &[$($(Column { name: $name, join: Join::$join }),*),*] };
}

/// modelblocks' columns, joined as it joins them, and then ours.
pub const COLUMNS: &[Column] = columns! {
    Sum: "dltdc" "dltdcv" "dlt" "dltc" "dltm" "dltcm" "dltv" "dltcv" "dltvm" "dltcvm" "dlts";
    Sum: "dr" "drv" "noF" "yesJ";
    First: "embddepthMin";
    Sum: "startembdMin" "endembdMin";
    Sum: "embdlen" "embddr" "embddrv" "noFlen" "noFdr" "noFdrv" "reinstlen" "reinstdr" "reinstdrv";
    Sum: "dltgap";
    Last: "opengaps";
    Greatest: "fillerdist";
    Sum: "deplen";
};

/// A value for each of the [`COLUMNS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values(pub [usize; COLUMNS.len()]);

impl Values {
    pub fn get(&self, name: &str) -> Option<usize> {
        COLUMNS.iter().position(|column| column.name == name).map(|index| self.0[index])
    }

    /// The values of a token in which another leaf follows this one.
    pub fn join(self, next: Self) -> Self {
        Self(std::array::from_fn(|index| match COLUMNS[index].join {
            Join::Sum => self.0[index] + next.0[index],
            Join::First => self.0[index],
            Join::Last => next.0[index],
            Join::Greatest => self.0[index].max(next.0[index]),
        }))
    }
}
