//! Runs a page's content stream for its text alone (ISO 32000-1, sections 8.4 and 9).

use hayro_font::kurbo::{Affine, Point, Rect, Vec2};
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{self, Dict, Name, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use rustc_hash::FxHashSet;

use super::fonts::{Fonts, NOTHING, SPACE, TextId};
use super::{PdfError, Typeface};

const MAX_FORM_DEPTH: usize = 16;
const MAX_GLYPHS_PER_PAGE: usize = 1_000_000;

/// A character on a page. Its place is measured along its own direction, from the page's corner.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub text: TextId,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub font: Typeface,
    /// Its direction, in whole degrees clockwise.
    pub angle: i16,
    /// It is not painted, like the text that OCR lays over a scan.
    pub is_invisible: bool,
}

/// The part of the graphics state that places text.
#[derive(Clone, Copy, Default)]
struct GraphicsState {
    transform: Affine,
    /// Text outside this is not shown.
    clip: Rect,
    font: Option<usize>,
    size: f64,
    character_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    rise: f64,
    render_mode: u8,
}

#[derive(Default)]
pub struct ContentReader<'a> {
    pub fonts: Fonts<'a>,
    /// The forms that were found to draw no text, such as a logo on every page.
    textless_forms: FxHashSet<object::ObjectIdentifier>,
    state: GraphicsState,
    text_matrix: Affine,
    line_matrix: Affine,
    glyphs: Vec<Glyph>,
    strings_shown: usize,
    content_bytes_left: usize,
    page: usize,
}

impl<'a> ContentReader<'a> {
    pub fn new(content_bytes_left: usize) -> Self {
        Self {
            content_bytes_left,
            ..Self::default()
        }
    }

    /// The glyphs of a page, in the order in which it draws them.
    pub fn run(&mut self, page: &Page<'a>, number: usize) -> Result<Vec<Glyph>, PdfError> {
        let (width, height) = page.render_dimensions();
        self.state = GraphicsState {
            transform: Affine::new(page.initial_transform(true).as_coeffs()),
            clip: Rect::new(0.0, 0.0, width.into(), height.into()),
            stretch: 1.0,
            ..GraphicsState::default()
        };
        self.page = number;
        self.glyphs.clear();
        // `Page::page_stream` would keep every page's content until the end.
        let streams: Vec<Option<Stream>> = match page.raw().get("Contents") {
            Some(Object::Array(parts)) => parts.iter::<Object>().map(Object::into_stream).collect(),
            Some(Object::Stream(stream)) => vec![Some(stream)],
            _ if page.raw().get_ref("Contents").is_some() => vec![None],
            _ => Vec::new(),
        };
        let mut content = Vec::new();
        for stream in streams {
            content.extend(self.decode(&stream.ok_or(PdfError::DamagedPage(number))?)?);
            content.push(b'\n');
        }
        self.run_stream(&content, page.resources(), 0)?;
        Ok(std::mem::take(&mut self.glyphs))
    }

    fn decode(&mut self, stream: &Stream) -> Result<Vec<u8>, PdfError> {
        /// Fewer packed bytes than this may well unpack to nothing.
        const EMPTY_STREAM_BYTES: usize = 64;
        /// Opening a stream takes about as long as running so many bytes.
        const OPENING_COST_BYTES: usize = 512;
        let content = stream.decoded_data().ok();
        let content = content
            .filter(|content| !content.is_empty() || stream.raw_data().len() < EMPTY_STREAM_BYTES)
            .ok_or(PdfError::DamagedPage(self.page))?;
        let left = self
            .content_bytes_left
            .checked_sub(content.len() + OPENING_COST_BYTES);
        self.content_bytes_left = left.ok_or(PdfError::PageTooLarge(self.page))?;
        Ok(content.into_owned())
    }

    fn run_stream(
        &mut self,
        content: &[u8],
        resources: &Resources<'a>,
        depth: usize,
    ) -> Result<(), PdfError> {
        let (mut saved, mut marks) = (Vec::new(), Vec::new());
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            let operand = |at: usize| instruction.operands().nth(at);
            let number = |at: usize| match operand(at) {
                Some(Object::Number(number)) => number.as_f64(),
                _ => 0.0,
            };
            match (&**instruction.operator, operand(0)) {
                (b"q", _) => saved.push(self.state),
                (b"Q", _) => self.state = saved.pop().unwrap_or(self.state),
                (b"cm", _) => self.state.transform *= Affine::new(std::array::from_fn(number)),
                (b"BT", _) => self.start_line(Affine::IDENTITY),
                (b"Tm", _) => self.start_line(Affine::new(std::array::from_fn(number))),
                (b"Td", _) => self.next_line(number(0), number(1)),
                (b"TD", _) => {
                    self.state.leading = -number(1);
                    self.next_line(number(0), number(1));
                }
                (b"T*", _) => self.next_line(0.0, -self.state.leading),
                (b"Tc", _) => self.state.character_spacing = number(0),
                (b"Tw", _) => self.state.word_spacing = number(0),
                (b"Tz", _) => self.state.stretch = number(0) / 100.0,
                (b"TL", _) => self.state.leading = number(0),
                (b"Ts", _) => self.state.rise = number(0),
                (b"Tr", _) => self.state.render_mode = number(0) as u8,
                (b"Tf", Some(Object::Name(name))) => {
                    self.state.font = self
                        .fonts
                        .load(&resources.get_font(name).unwrap_or_default());
                    self.state.size = number(1);
                }
                (b"Tj", Some(text)) => self.show(text)?,
                (b"TJ", Some(Object::Array(parts))) => parts
                    .iter::<Object>()
                    .try_for_each(|part| self.show(&part))?,
                (operator @ (b"'" | b"\""), _) => {
                    if operator == b"\"" {
                        self.state.word_spacing = number(0);
                        self.state.character_spacing = number(1);
                    }
                    self.next_line(0.0, -self.state.leading);
                    instruction
                        .operands()
                        .last()
                        .map_or(Ok(()), |text| self.show(text))?;
                }
                (b"BMC" | b"BDC", _) => marks.push((self.glyphs.len(), actual_text(operand(1)))),
                (b"EMC", _) => {
                    if let Some((first, Some(text))) = marks.pop() {
                        self.replace_glyphs(first, &text);
                    }
                }
                (b"Do", Some(Object::Name(name))) if depth < MAX_FORM_DEPTH => {
                    if let Some(form) = resources.get_x_object(name) {
                        self.run_form(&form, resources, depth + 1)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn run_form(
        &mut self,
        form: &Stream<'a>,
        outer: &Resources<'a>,
        depth: usize,
    ) -> Result<(), PdfError> {
        let dict = form.dict();
        let is_form = dict.get::<Name>("Subtype").as_deref() == Some(b"Form");
        if !is_form || self.textless_forms.contains(&form.obj_id()) {
            return Ok(());
        }
        let (state, strings_shown) = (self.state, self.strings_shown);
        self.state.transform *= dict.get("Matrix").map_or(Affine::IDENTITY, Affine::new);
        if let Some([x0, y0, x1, y1]) = dict.get::<[f64; 4]>("BBox") {
            let bounds = self
                .state
                .transform
                .transform_rect_bbox(Rect::new(x0, y0, x1, y1));
            self.state.clip = state.clip.intersect(bounds);
        }
        let own = dict.get("Resources").map(Resources::new);
        let content = self.decode(form)?;
        self.run_stream(&content, own.as_ref().unwrap_or(outer), depth)?;
        if self.strings_shown == strings_shown {
            self.textless_forms.insert(form.obj_id());
        }
        self.state = state;
        Ok(())
    }

    fn start_line(&mut self, matrix: Affine) {
        (self.text_matrix, self.line_matrix) = (matrix, matrix);
    }

    fn next_line(&mut self, x: f64, y: f64) {
        self.start_line(self.line_matrix.pre_translate(Vec2::new(x, y)));
    }

    /// Shows a string, or moves the pen back by a number of thousandths of the font size.
    fn show(&mut self, part: &Object) -> Result<(), PdfError> {
        let Some(position) = self.state.font else {
            return Ok(());
        };
        let along = match self.fonts.get(position).program.is_horizontal() {
            true => Vec2::new(self.state.stretch, 0.0),
            false => Vec2::new(0.0, 1.0),
        };
        let distance = match part {
            Object::Number(back) => -back.as_f64() / 1000.0 * self.state.size,
            Object::String(string) if self.glyphs.len() + string.len() > MAX_GLYPHS_PER_PAGE => {
                return Err(PdfError::PageTooLarge(self.page));
            }
            Object::String(string) => self.add_glyphs(string.as_bytes(), position, along),
            _ => 0.0,
        };
        self.text_matrix = self.text_matrix.pre_translate(along * distance);
        Ok(())
    }

    /// Adds the glyphs of a string that runs `along` an axis, and returns how far the pen moves.
    fn add_glyphs(&mut self, string: &[u8], position: usize, along: Vec2) -> f64 {
        self.strings_shown += 1;
        let (state, loaded) = (self.state, self.fonts.get(position));
        let matrix = state.transform * self.text_matrix;
        let origin = matrix * Point::new(0.0, state.rise);
        let step = matrix * (Point::new(0.0, state.rise) + along) - origin;
        let forward = step * state.size * if along.y == 0.0 { 1.0 } else { -1.0 };
        let (angle, axis) = direction(forward);
        let height = matrix.determinant() * along.length() / step.length();
        let size = (height * state.size * loaded.scale).abs() as f32;
        // Filling and stroking a letter is how a word processor makes up a bold font.
        let is_bold = loaded.font.is_bold || state.render_mode == 2;
        let font = Typeface {
            is_bold,
            ..loaded.font
        };
        let (mut at, mut pen) = (0, 0.0);
        while at < string.len() {
            let code = self.fonts.get(position).program.read_code(string, at);
            at += usize::from(code.len.max(1));
            let character = self.fonts.character(position, code);
            let width = character.advance * state.size;
            let (start, end) = (origin + step * pen, origin + step * (pen + width));
            let is_shown = state.clip.inflate(1.0, 1.0).contains(start.midpoint(end));
            if is_shown && character.text != NOTHING && (0.1..1e4).contains(&size) {
                let [left, right] = [start, end].map(|point| axis.dot(point.to_vec2()) as f32);
                self.glyphs.push(Glyph {
                    text: character.text,
                    left: left.min(right),
                    right: right.max(left),
                    baseline: axis.cross(start.to_vec2()) as f32,
                    size,
                    font,
                    angle,
                    is_invisible: state.render_mode == 3,
                });
            }
            let is_space = code.len == 1 && code.value == 32;
            pen +=
                width + state.character_spacing + if is_space { state.word_spacing } else { 0.0 };
        }
        pen
    }

    /// Makes the glyphs from `first` on into one that stands for `text`, if they lie on one line.
    fn replace_glyphs(&mut self, first: usize, text: &str) {
        let [head, rest @ ..] = &self.glyphs[first..] else {
            return;
        };
        let mut whole = *head;
        // A place where a word may break is often marked by a space of no width.
        if text == "\u{ad}" && whole.text == SPACE {
            return self.glyphs.truncate(first);
        }
        if rest
            .iter()
            .any(|glyph| (glyph.baseline - whole.baseline).abs() > whole.size / 2.0)
        {
            return;
        }
        for glyph in self.glyphs.drain(first..) {
            (whole.left, whole.right) = (whole.left.min(glyph.left), whole.right.max(glyph.right));
        }
        whole.text = self.fonts.add_text(text);
        let space = |is_there: bool| {
            is_there.then_some(Glyph {
                text: SPACE,
                ..whole
            })
        };
        self.glyphs.extend(space(text.starts_with(' ')));
        self.glyphs.extend((whole.text != NOTHING).then_some(whole));
        self.glyphs.extend(space(text.ends_with(' ')));
    }
}

/// The direction of some text, in whole degrees and as a unit vector.
fn direction(forward: Vec2) -> (i16, Vec2) {
    /// Text this close to a right angle, as on a crooked scan, counts as being at it.
    const SNAP_DEGREES: f64 = 4.0;
    if forward.y == 0.0 && forward.x > 0.0 {
        return (0, Vec2::new(1.0, 0.0));
    }
    let angle = forward.atan2().to_degrees();
    let square = (angle / 90.0).round() * 90.0;
    let angle = if (angle - square).abs() < SNAP_DEGREES {
        square
    } else {
        angle.round()
    };
    (
        (angle as i16).rem_euclid(360),
        Vec2::from_angle(angle.to_radians()),
    )
}

/// The text that the properties of some marked content give in place of its glyphs.
fn actual_text(properties: Option<&Object>) -> Option<String> {
    let Some(Object::Dict(properties)) = properties else {
        return None;
    };
    let text = Dict::get::<object::String>(properties, "ActualText")?;
    // With no byte-order mark it is in PDFDocEncoding, whose letters are those of Latin-1.
    Some(
        encoding_rs::WINDOWS_1252
            .decode(text.as_bytes())
            .0
            .into_owned(),
    )
}
