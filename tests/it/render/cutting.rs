//! Pieces for scissors and for a laser.

use kurbo::{PathEl, Rect, Shape};
use roxmltree::Document;

use super::reading::{assert_near, number, outlines, pages, path};
use super::{BOARDS, SMALL, render};

#[test]
fn paper_pieces_are_true_to_size_and_so_is_the_ruler() {
    let text = render(SMALL, "- --cutout", "a.svg").text();
    let svg = Document::parse(&text).unwrap();
    let piece = path(*outlines(&svg, 0).last().unwrap()).bounding_box();
    assert_near(piece.size().into(), (40.0, 20.0));
    let Some(pages) = pages(&render(SMALL, "- --cutout", "a.pdf")) else { return };
    assert_near(pages[0].size, (210.0, 297.0));
    let mark = |text: &str| pages[0].words.iter().find(|word| word.0 == text).unwrap().1.center();
    assert_near((mark("10") - mark("5")).into(), (50.0, 0.0));
}

#[test]
fn kerf_clearance_and_stroke_are_three_settings() {
    for (flags, size, stroke) in [
        ("--clearance 0.3mm --kerf 0.2mm", (39.9, 19.9), 0.025),
        ("--clearance 0.3mm --kerf 0.2mm --stroke 0.5mm", (39.9, 19.9), 0.5),
        ("--clearance 0.3mm --kerf 0mm", (39.7, 19.7), 0.025),
        ("--clearance 0mm --kerf 0.2mm", (40.2, 20.2), 0.025),
    ] {
        let text = render(SMALL, &format!("- --cutout --unit 20mm {flags}"), "a.svg").text();
        let svg = Document::parse(&text).unwrap();
        let outline = outlines(&svg, 0)[0];
        assert_near(path(outline).bounding_box().size().into(), size);
        assert_eq!(
            (outline.attribute("stroke"), number(outline, "stroke-width")),
            (Some("#ff0000"), stroke)
        );
    }
}

#[test]
fn each_piece_is_one_closed_path_and_labels_are_outlines() {
    let text = render("", &format!("{BOARDS} --puzzle Shapes --laser"), "a.svg").text();
    let svg = Document::parse(&text).unwrap();
    assert!(!text.contains("<text"));
    for piece in 0..4 {
        let outline = outlines(&svg, piece)[0];
        let elements = path(outline).elements().to_vec();
        assert_eq!(
            elements.iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count(),
            1
        );
        assert_eq!(elements.last(), Some(&PathEl::ClosePath));
        assert_eq!(outline.next_sibling_element().unwrap().attribute("fill"), Some("#0000ff"));
    }
}

#[test]
fn a_dxf_has_the_same_cuts_on_a_layer_of_their_own() {
    let text = render(SMALL, "- --cutout", "a.dxf").text();
    let mut cuts = Vec::new();
    for polyline in text.split("0\nPOLYLINE\n8\nCUT\n").skip(1) {
        let lines: Vec<&str> = polyline.split("0\nSEQEND").next().unwrap().lines().collect();
        let values = |code: &'static str| {
            lines
                .chunks(2)
                .filter(move |pair| pair[0] == code)
                .map(|pair| pair[1].parse::<f64>().unwrap())
        };
        assert_eq!(values("70").next(), Some(1.0), "a cut is closed");
        let corners = values("10").zip(values("20")).skip(1).map(|at| Rect::from_points(at, at));
        cuts.push(corners.reduce(|a, b| a.union(b)).unwrap().size());
    }
    // The base, the frame's opening and its edge, and three pieces.
    let wanted =
        [(80.2, 60.2), (60.1, 40.1), (80.2, 60.2), (39.9, 19.9), (19.9, 19.9), (19.9, 19.9)];
    assert_eq!(cuts.len(), wanted.len());
    cuts.into_iter().zip(wanted).for_each(|(cut, want)| assert_near(cut.into(), want));
    assert!(text.contains("POLYLINE\n8\nENGRAVE") && text.ends_with("EOF\n"));
}
