//! Reads Huarong Dao boards: 20 digits, for 4 columns and 5 rows.

use super::Fault;
use super::collection::Collection;
use super::draft::{Draft, picture};
use super::lines::{self, Line};
use crate::diagnostic::Span;

const COLUMNS: usize = 4;
const ROWS: usize = 5;
const DIGITS: &str =
    "0 is empty, 1 covered, 2 a small square, 3 tall, 4 wide, and 5 the large square";

/// A word of this many digits is taken for a board, which may have lost some.
const FEWEST_DIGITS: usize = 17;

type Cell = (char, Span);

/// Whether this line shows that its file holds Huarong Dao boards.
pub fn is_sign(line: Line) -> bool {
    // Numbered tiles have no digit so often.
    let often = |digit| cells(line).filter(|cell| cell.0 == digit).count() > 4;
    let unbroken = line.words().next().is_some_and(|word| word.text.len() >= FEWEST_DIGITS);
    let small = line.words().all(|word| matches!(word.number(), None | Some(0..=5 | 100..)));
    is_board(line) && (unbroken || (small && often('1') && cells(line).all(|cell| cell.0 < '6')))
}

/// Whether the text has a board written a row to a line.
pub fn is_grid(text: &str) -> bool {
    let rows: Vec<Line> = lines::of(text).filter(|&line| is_row(line)).take(ROWS).collect();
    let digits = || rows.iter().flat_map(|&row| cells(row));
    rows.len() == ROWS && digits().all(|cell| cell.0 < '6') && digits().any(|cell| cell.0 == '5')
}

pub fn read(lines: &[Line], collection: &mut Collection) -> Result<(), Fault> {
    let mut at = 0;
    while let Some(&line) = lines.get(at) {
        let rows = lines[at..].iter().take(ROWS).take_while(|&&line| is_row(line)).count();
        let taken = if is_board(line) { 1 } else { rows };
        if is_board(line) || rows > 1 {
            let block = &lines[at..at + taken];
            let cells: Vec<Cell> = block.iter().flat_map(|&line| cells(line)).collect();
            let span = lines::span(block);
            collection.add(span, at..at + taken, draft(&cells, span))?;
        }
        at += taken.max(1);
    }
    Ok(())
}

fn cells(line: Line<'_>) -> impl Iterator<Item = Cell> {
    let line = line.before(&["#", "//"]);
    // A name or a count may follow a board that is written in one word.
    let unbroken = line.words().next().filter(|word| word.chars().count() >= FEWEST_DIGITS);
    unbroken.unwrap_or(line).words().flat_map(Line::chars).filter(|cell| !"/|[]".contains(cell.0))
}

/// About twenty digits, perhaps with a slip.
fn is_board(line: Line) -> bool {
    let length = cells(line).take(30).count();
    (FEWEST_DIGITS..=23).contains(&length)
        && cells(line).filter(|cell| !cell.0.is_ascii_digit()).count() <= 2
}

fn is_row(line: Line) -> bool {
    cells(line).take(COLUMNS + 1).count() == COLUMNS
        && cells(line).all(|cell| cell.0.is_ascii_digit())
}

fn draft(cells: &[Cell], span: Span) -> Result<Draft, Fault> {
    if let Some(&(c, span)) = cells.iter().find(|cell| !('0'..='5').contains(&cell.0)) {
        return Err(Fault::Stray {
            found: c.into(),
            what: "a Huarong Dao board",
            known: DIGITS,
            span,
        });
    }
    if cells.len() != COLUMNS * ROWS {
        let hint = "a Huarong Dao board has 20 digits: 5 rows of 4";
        return Err(Fault::WrongSize { found: cells.len(), hint, span });
    }
    let mut drawn = vec![String::new(); cells.len()];
    let (mut others, mut large) = (0, None);
    for (at, &(digit, span)) in cells.iter().enumerate() {
        let cover = |why: &str| Fault::Cover { why: why.into(), span };
        let (wide, high) = match digit {
            '1' if drawn[at].is_empty() => return Err(cover("no piece covers this cell")),
            '1' => continue,
            '0' | '2' => (1, 1),
            '3' => (1, 2),
            '4' => (2, 1),
            _ => (2, 2),
        };
        if at % COLUMNS + wide > COLUMNS || at / COLUMNS + high > ROWS {
            return Err(cover("this piece hangs over the edge of the board"));
        }
        if let Some(first) = large.filter(|_| digit == '5') {
            let hint = "only one piece can reach the goal".into();
            return Err(Fault::Twice { what: "the large square".into(), hint, span, first });
        }
        let label = match digit {
            '0' => ".".into(),
            '5' => {
                large = Some(span);
                "A".into()
            }
            _ => {
                others += 1;
                others.to_string()
            }
        };
        for cell in (0..wide * high).map(|part| at + part / wide * COLUMNS + part % wide) {
            if !drawn[cell].is_empty() || (cell != at && cells[cell].0 != '1') {
                let why = "this cell is under a piece already, so it has no room for more".into();
                return Err(Fault::Cover { why, span: cells[cell].1 });
            }
            drawn[cell].clone_from(&label);
        }
    }
    if large.is_none() {
        return Err(Fault::Lacks { what: "large square", hint: DIGITS, span });
    }
    let text = format!(
        "object \"Bring the large square, A, to the bottom centre.\"\n\nstart {}\n\ngoal A at b4\n",
        picture(COLUMNS, &drawn)
    );
    Ok(Draft { text, warning: None })
}
