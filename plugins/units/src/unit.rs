//! A unit as an exact multiple of the base units.

const BASES: [&str; 4] = ["mass", "length", "time", "temperature"];

/// Powers of mass, length, time and temperature.
pub(crate) type Powers = [i32; 4];

#[derive(Clone, Copy)]
pub(crate) struct Unit {
    /// Kept apart from `below`, so that g/kg and mL/L, which both cancel, stay different things.
    pub above: Powers,
    pub below: Powers,
    pub size: Fraction,
    /// Where a temperature scale has its zero, in hundredths of a degree above absolute zero.
    pub zero: u32,
    /// For a name that has several sizes, what to write in its place.
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Fraction(pub u128, pub u128);

impl Fraction {
    fn times(self, other: Self) -> Option<Self> {
        let (one, two) = (gcd(self.0, other.1), gcd(other.0, self.1));
        let product =
            Self((self.0 / one).checked_mul(other.0 / two)?, (self.1 / two).checked_mul(other.1 / one)?);
        let common = gcd(product.0, product.1);
        Some(Self(product.0 / common, product.1 / common))
    }
}

fn gcd(one: u128, other: u128) -> u128 {
    if other == 0 { one } else { gcd(other, one % other) }
}

fn sum(one: Powers, other: Powers) -> Powers {
    std::array::from_fn(|base| one[base] + other[base])
}

impl Unit {
    pub(crate) const ONE: Self = Self::new([0; 4], Fraction(1, 1));

    pub(crate) const fn new(above: Powers, size: Fraction) -> Self {
        Self { above, below: [0; 4], size, zero: 0, doubt: None }
    }

    /// In a compound, such as °C/h, a degree is a difference and has no zero.
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        Some(Self {
            above: sum(self.above, other.above),
            below: sum(self.below, other.below),
            size: self.size.times(other.size)?,
            zero: 0,
            doubt: self.doubt.or(other.doubt),
        })
    }

    pub(crate) fn to_the(self, power: i32) -> Option<Self> {
        let base = if power < 0 { self.inverse() } else { self };
        (1..power.abs()).try_fold(base, |product, _| product.times(base)).filter(|_| power != 0)
    }

    fn inverse(self) -> Self {
        Self {
            above: self.below,
            below: self.above,
            size: Fraction(self.size.1, self.size.0),
            zero: 0,
            ..self
        }
    }

    fn net(&self) -> Powers {
        sum(self.above, self.below.map(|power| -power))
    }

    pub(crate) fn measures_the_same_as(&self, other: &Self) -> bool {
        let is_ratio_of_something = |unit: &Self| unit.net() == [0; 4] && unit.above != [0; 4];
        let are_unlike_ratios =
            is_ratio_of_something(self) && is_ratio_of_something(other) && self.above != other.above;
        self.net() == other.net() && !are_unlike_ratios
    }

    pub(crate) fn dimension(&self) -> String {
        let net = self.net();
        let (above, below) = match net {
            [0, 0, 0, 0] => (self.above, self.below),
            _ => (net.map(|power| power.max(0)), net.map(|power| -power.min(0))),
        };
        match (named(above), named(below)) {
            (None, None) => "ratio".to_owned(),
            (Some(above), None) => above,
            (above, Some(below)) => format!("{}/{below}", above.as_deref().unwrap_or("1")),
        }
    }

    /// One multiplication and one division, by whole numbers.
    pub(crate) fn conversion_to(&self, target: &Self) -> Option<impl Fn(&f64) -> f64 + use<>> {
        let Fraction(times, over) = self.size.times(target.inverse().size)?;
        let (times, over) = (times as f64, over as f64);
        let shift = f64::from(self.zero) * times - f64::from(target.zero) * over;
        Some(move |value: &f64| {
            if shift == 0.0 {
                value * times / over
            } else {
                (value * (100.0 * times) + shift) / (100.0 * over)
            }
        })
    }
}

fn named(powers: Powers) -> Option<String> {
    let names = BASES.iter().zip(powers).filter(|(_, power)| *power != 0).map(|found| match found {
        (&"length", 2) => "area".to_owned(),
        (&"length", 3) => "volume".to_owned(),
        (base, 1) => (*base).to_owned(),
        (base, power) => format!("{base}^{power}"),
    });
    names.reduce(|all, name| format!("{all}·{name}"))
}
