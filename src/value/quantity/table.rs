//! The units, from their definitions in the SI Brochure and NIST's Special Publication 811.

use Prefixes::{Data, Large, Metric, None};

/// The prefixes that a unit takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefixes {
    /// None.
    None,
    /// All those of the SI.
    Metric,
    /// `k` and above.
    Large,
    /// `k` and above, and `Ki` to `Yi`. So `mB`, a slip for `MB`, is refused.
    Data,
}

/// One unit.
#[derive(Debug)]
pub struct UnitEntry {
    /// Its spellings, with spaces between.
    pub names: &'static str,
    /// A product of numbers, `pi` and other units; empty for a base unit.
    pub definition: &'static str,
    /// The prefixes that it takes.
    pub prefixes: Prefixes,
    /// What it is, and which one if there are several.
    pub doc: &'static str,
}

const fn unit(
    names: &'static str,
    definition: &'static str,
    prefixes: Prefixes,
    doc: &'static str,
) -> UnitEntry {
    UnitEntry {
        names,
        definition,
        prefixes,
        doc,
    }
}

/// The unit of each dimension. Each currency is a dimension of its own.
pub(super) const BASES: [&str; 17] = [
    "$", "€", "£", "¥", "₹", "₩", "₽", "₺", "kg", "m", "s", "A", "K", "mol", "cd", "bit", "rad",
];

/// The currencies' signs.
pub const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];

/// The units that a product of metric units becomes, if it has the dimension of one.
pub(super) const NAMED: [&str; 17] = [
    "m", "g", "s", "A", "K", "N", "Pa", "J", "W", "C", "V", "ohm", "S", "F", "H", "Wb", "T",
];

/// Each prefix, and the power of ten that it stands for.
#[rustfmt::skip]
pub(super) const DECIMAL_PREFIXES: [(&str, i32); 26] = [
    ("k", 3), ("m", -3), ("M", 6), ("u", -6), ("µ", -6), ("μ", -6), ("G", 9), ("n", -9), ("T", 12), ("p", -12),
    ("P", 15), ("f", -15), ("E", 18), ("a", -18), ("Z", 21), ("z", -21), ("Y", 24), ("y", -24),
    ("R", 27), ("r", -27), ("Q", 30), ("q", -30), ("c", -2), ("d", -1), ("da", 1), ("h", 2),
];

/// The powers of 1024, in order.
pub(super) const BINARY_PREFIXES: [&str; 8] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "Zi", "Yi"];

/// The units, under what they measure.
#[rustfmt::skip]
pub static UNITS: &[(&str, &[UnitEntry])] = &[
    ("length", &[
        unit("m", "", Metric, "The metre."),
        unit("metre metres meter meters", "m", None, "The metre."),
        unit("in inch inches", "0.0254*m", None, "The inch."),
        unit("ft foot feet", "12*in", None, "The international foot; `surveyft` is the US survey foot."),
        unit("yd yard yards", "3*ft", None, "The yard."),
        unit("mi mile miles", "5280*ft", None, "The statute mile; `nmi` is the nautical one."),
        unit("nmi", "1852*m", None, "The nautical mile."),
        unit("thou mil", "in/1000", None, "A thousandth of an inch."),
        unit("point", "in/72", None, "The PostScript point."),
        unit("fathom", "6*ft", None, "The fathom."),
        unit("furlong", "660*ft", None, "The furlong."),
        unit("surveyft", "1200/3937*m", None, "The US survey foot."),
        unit("angstrom Å", "1e-10*m", None, "The ångström."),
        unit("au", "149597870700*m", None, "The astronomical unit."),
        unit("ly", "299792458*m/s*yr", Large, "The light year."),
        unit("pc", "648000/pi*au", Large, "The parsec."),
    ]),
    ("area", &[
        unit("ha", "10000*m^2", None, "The hectare."),
        unit("acre acres", "43560*ft^2", None, "The international acre."),
        unit("barn", "1e-28*m^2", Metric, "The barn."),
    ]),
    ("volume", &[
        unit("L l", "dm^3", Metric, "The litre."),
        unit("litre litres liter liters", "L", None, "The litre."),
        unit("cc", "cm^3", None, "The cubic centimetre."),
        unit("gal gallon gallons", "231*in^3", None, "The US liquid gallon; `ukgal` is the imperial one."),
        unit("qt quart", "gal/4", None, "The US liquid quart; `ukqt` is the imperial one."),
        unit("pt pint pints", "gal/8", None, "The US liquid pint; `ukpt` is the imperial one, and `point` is for type."),
        unit("cup cups", "gal/16", None, "The US cup; a metric one is `250mL`."),
        unit("floz", "gal/128", None, "The US fluid ounce; `ukfloz` is the imperial one."),
        unit("tbsp", "floz/2", None, "The US tablespoon; a metric one is `15mL`."),
        unit("tsp", "floz/6", None, "The US teaspoon; a metric one is `5mL`."),
        unit("bbl", "42*gal", None, "The barrel of oil."),
        unit("bushel", "2150.42*in^3", None, "The US bushel; an imperial one is `8ukgal`."),
        unit("ukgal", "4.54609*L", None, "The imperial gallon."),
        unit("ukqt", "ukgal/4", None, "The imperial quart."),
        unit("ukpt", "ukgal/8", None, "The imperial pint."),
        unit("ukfloz", "ukgal/160", None, "The imperial fluid ounce."),
    ]),
    ("mass", &[
        unit("kg", "", None, "The kilogram."),
        unit("g", "kg/1000", Metric, "The gram; `\"g\" constant` is standard gravity."),
        unit("gram grams", "g", None, "The gram."),
        unit("t tonne tonnes", "1000*kg", Large, "The metric tonne; `ton` is the US one."),
        unit("lb lbs pound pounds", "0.45359237*kg", None, "The avoirdupois pound; `lbf` is the force."),
        unit("oz ounce ounces", "lb/16", None, "The avoirdupois ounce; `ozt` is the troy one, and `floz` the fluid one."),
        unit("st stone", "14*lb", None, "The stone."),
        unit("ton tons", "2000*lb", None, "The US short ton; `ukton` is the long one, and `t` the metric one."),
        unit("ukton", "2240*lb", None, "The imperial long ton."),
        unit("grain", "lb/7000", None, "The grain."),
        unit("ozt", "480*grain", None, "The troy ounce."),
        unit("carat ct", "200*mg", None, "The metric carat."),
        unit("slug", "lbf*s^2/ft", None, "The slug."),
        unit("Da u", "1.66053906892e-27*kg", Large, "The dalton, as CODATA 2022 measures it."),
    ]),
    ("time", &[
        unit("s", "", Metric, "The second."),
        unit("sec second seconds", "s", None, "The second."),
        unit("min minute minutes", "60*s", None, "The minute."),
        unit("h hr hour hours", "60*min", None, "The hour."),
        unit("day days d", "24*h", None, "The day of 24 hours."),
        unit("week weeks wk", "7*day", None, "The week."),
        unit("month months", "yr/12", None, "A twelfth of `yr`; `add-months` follows the calendar."),
        unit("yr year years", "365.25*day", Large, "The Julian year; `add-months` follows the calendar."),
    ]),
    ("frequency", &[
        unit("Hz", "1/s", Metric, "The hertz. It holds no angle: multiply by `1rev` for a speed of rotation."),
        unit("Bq", "1/s", Metric, "The becquerel."),
        unit("Ci", "3.7e10*Bq", Metric, "The curie."),
    ]),
    ("speed", &[
        unit("mph", "mi/h", None, "Miles an hour."),
        unit("kph", "km/h", None, "Kilometres an hour."),
        unit("kn knot knots", "nmi/h", None, "The knot; `kt` is a thousand tonnes."),
    ]),
    ("acceleration", &[unit("gn", "9.80665*m/s^2", None, "Standard gravity.")]),
    ("force", &[
        unit("N", "kg*m/s^2", Metric, "The newton."),
        unit("lbf", "lb*gn", None, "The pound-force."),
        unit("kip", "1000*lbf", None, "A thousand pounds-force."),
        unit("kgf", "kg*gn", None, "The kilogram-force."),
        unit("dyn", "1e-5*N", None, "The dyne."),
    ]),
    ("pressure", &[
        unit("Pa", "N/m^2", Metric, "The pascal."),
        unit("bar", "1e5*Pa", Metric, "The bar."),
        unit("atm", "101325*Pa", None, "The standard atmosphere."),
        unit("psi", "lbf/in^2", None, "Pounds-force on a square inch."),
        unit("ksi", "kip/in^2", None, "A thousand `psi`."),
        unit("Torr torr", "atm/760", Metric, "The torr."),
        unit("mmHg", "133.322387415*Pa", None, "The conventional millimetre of mercury."),
        unit("inHg", "25.4*mmHg", None, "The conventional inch of mercury."),
    ]),
    ("energy", &[
        unit("J", "N*m", Metric, "The joule."),
        unit("Wh", "W*h", Metric, "The watt hour."),
        unit("eV", "1.602176634e-19*J", Metric, "The electronvolt."),
        unit("cal", "4.184*J", Metric, "The thermochemical calorie; `kcal` is the one on food, and `calIT` the steam tables'."),
        unit("calIT", "4.1868*J", Metric, "The International Table calorie."),
        unit("Btu BTU", "calIT*lb*deltaF/g/K", None, "The International Table British thermal unit."),
        unit("therm", "1e5*Btu", None, "100,000 `Btu`; the US therm is `105.4804MJ`."),
        unit("erg", "1e-7*J", None, "The erg."),
    ]),
    ("power", &[
        unit("W", "J/s", Metric, "The watt."),
        unit("VA", "V*A", Metric, "The volt-ampere."),
        unit("hp", "550*ft*lbf/s", None, "Mechanical horsepower; `PS` is the metric one."),
        unit("PS", "75*kgf*m/s", None, "Metric horsepower."),
    ]),
    ("temperature", &[
        unit("K", "", Metric, "The kelvin, for a temperature or a difference."),
        unit("degC °C", "K", None, "A temperature in degrees Celsius; `deltaC` is a difference."),
        unit("degF °F", "5/9*K", None, "A temperature in degrees Fahrenheit; `deltaF` is a difference."),
        unit("degR °R", "5/9*K", None, "The degree Rankine."),
        unit("deltaC", "K", None, "A difference of one degree Celsius."),
        unit("deltaF", "5/9*K", None, "A difference of one degree Fahrenheit."),
    ]),
    ("current", &[unit("A", "", Metric, "The ampere.")]),
    ("charge", &[
        unit("C", "A*s", Metric, "The coulomb; `degC` is a temperature."),
        unit("Ah", "A*h", Metric, "The ampere hour."),
    ]),
    ("voltage", &[unit("V", "W/A", Metric, "The volt.")]),
    ("resistance", &[unit("ohm Ω \u{2126} ohms", "V/A", Metric, "The ohm.")]),
    ("conductance", &[unit("S", "A/V", Metric, "The siemens.")]),
    ("capacitance", &[unit("F", "C/V", Metric, "The farad; `degF` is a temperature.")]),
    ("inductance", &[unit("H", "Wb/A", Metric, "The henry.")]),
    ("magnetic flux", &[unit("Wb", "V*s", Metric, "The weber.")]),
    ("flux density", &[
        unit("T", "Wb/m^2", Metric, "The tesla."),
        unit("gauss", "1e-4*T", None, "The gauss."),
    ]),
    ("substance", &[unit("mol", "", Metric, "The mole.")]),
    ("catalysis", &[unit("kat", "mol/s", Metric, "The katal.")]),
    ("dose", &[
        unit("Gy", "J/kg", Metric, "The gray."),
        unit("Sv", "J/kg", Metric, "The sievert."),
    ]),
    ("viscosity", &[unit("poise", "0.1*Pa*s", None, "The poise."), unit("cP", "mPa*s", None, "The centipoise.")]),
    ("fuel economy", &[unit("mpg", "mi/gal", None, "Miles to a US gallon; `mi/ukgal` is the imperial measure.")]),
    ("intensity", &[unit("cd", "", Metric, "The candela.")]),
    ("luminous flux", &[unit("lm", "cd*sr", Metric, "The lumen.")]),
    ("illuminance", &[unit("lx", "lm/m^2", Metric, "The lux.")]),
    ("angle", &[
        unit("rad", "", Metric, "The radian."),
        unit("deg ° degree degrees", "pi/180*rad", None, "The degree."),
        unit("arcmin", "deg/60", None, "The minute of arc."),
        unit("arcsec", "deg/3600", None, "The second of arc."),
        unit("gon grad", "0.9*deg", None, "A hundredth of a right angle."),
        unit("rev turn", "360*deg", None, "A whole turn."),
    ]),
    ("solid angle", &[unit("sr", "rad^2", None, "The steradian.")]),
    ("rotation", &[unit("rpm", "rev/min", None, "Turns a minute; divide by `1rev` for a frequency.")]),
    ("data", &[
        unit("bit bits b", "", Data, "The bit."),
        unit("B byte bytes", "8*bit", Data, "The byte. `kB` is 1000 of them, and `KiB` 1024."),
    ]),
    ("data rate", &[unit("bps", "bit/s", Data, "Bits a second.")]),
    ("money", &[
        unit("$", "", None, "Dollars."), unit("€", "", None, "Euros."), unit("£", "", None, "Pounds."),
        unit("¥", "", None, "Yen or yuan."), unit("₹", "", None, "Rupees."), unit("₩", "", None, "Won."),
        unit("₽", "", None, "Roubles."), unit("₺", "", None, "Lira."),
    ]),
];
