//! Makes PDFs. Courier's letters are all 0.6 em wide, so the places of words are easy to work out.

/// The fonts that a page may name: `/R` regular, `/B` bold, `/S` sans-serif, and `/U`, in which the
/// codes from 1 are `ﬁ`, `´`, three Hebrew letters and U+2010.
const FONTS: &str = "/R<</Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>\
    /B<</Subtype/Type1/BaseFont/Courier-Bold>>/S<</Subtype/Type1/BaseFont/Helvetica>>\
    /U<</Subtype/Type1/BaseFont/Courier/FirstChar 0/LastChar 0/Widths[600]/FontDescriptor<</MissingWidth 600>>\
    /Encoding<</Differences[1/fi/acute/uni05D0/uni05D1/uni05D2/uni2010]>>>>";

/// Draws `text`, with its baseline `y` points from the top of the page.
pub fn show(font: &str, size: u32, (x, y): (u32, u32), text: &str) -> String {
    format!("BT /{font} {size} Tf {x} {} Td ({text}) Tj ET\n", 792 - y)
}

/// Draws lines of the body's type, 12 points apart.
pub fn column((x, y): (u32, u32), lines: &str) -> String {
    let line = |(row, line): (u32, &str)| show("R", 10, (x, y + 12 * row), line);
    (0..).zip(lines.lines()).map(line).collect()
}

pub fn stream(keys: &str, data: &str) -> String {
    format!(
        "<<{keys}/Length {}>>\nstream\n{data}\nendstream",
        data.len()
    )
}

/// A file with a page for each content stream.
pub fn pdf(pages: &[String]) -> Vec<u8> {
    let streams: Vec<String> = pages.iter().map(|content| stream("", content)).collect();
    assemble(&streams, &[], "")
}

/// A file whose `extras` are the objects from 3 on, the first of which a page can draw as `/X`.
pub fn assemble(contents: &[String], extras: &[String], trailer: &str) -> Vec<u8> {
    let first = 3 + extras.len();
    let kids: String = (0..contents.len())
        .map(|page| format!("{} 0 R ", first + 2 * page))
        .collect();
    let resources = format!("/Resources<</Font<<{FONTS}>>/XObject<</X 3 0 R>>>>");
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!(
            "<</Type/Pages/Count {}/Kids[{kids}]/MediaBox[0 0 612 792]{resources}>>",
            contents.len()
        ),
    ];
    objects.extend_from_slice(extras);
    for content in contents {
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/Contents {} 0 R>>",
            objects.len() + 2
        ));
        objects.push(content.clone());
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), String::new());
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    file += &format!("xref\n0 {size}\n0000000000 65535 f \n{table}");
    file += &format!("trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n");
    file.into_bytes()
}
