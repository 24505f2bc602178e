//! `--watch`.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc;
use std::time::Duration;

use crate::binary::{ENDLESS, Running, Scratch, taquin_with};

/// A function that waits for a line with some words in it.
fn listener(stream: impl Read + Send + 'static) -> impl Fn(&str) {
    let (sender, lines) = mpsc::channel();
    let mut stream = BufReader::new(stream).lines().map_while(Result::ok);
    std::thread::spawn(move || stream.try_for_each(|line| sender.send(line)));
    move |words| while !lines.recv_timeout(Duration::from_secs(60)).expect(words).contains(words) {}
}

#[test]
fn solve_outlives_an_error_and_drops_a_search_that_is_out_of_date() {
    let file = Scratch::with("start { A . . }\ngoal A at b1");
    let mut running = Running::start(&["solve", &file.path, "--watch", "--metric", "step"]);
    let said = listener(running.0.stdout.take().unwrap());
    let noted = listener(running.0.stderr.take().unwrap());
    said("1 step move");
    file.write("start { A . . }\ngaol A at b1\n");
    noted("gaol");
    // A warning about its encoding shows that it has been read.
    file.write([ENDLESS.as_bytes(), b"// \xe9"].concat());
    noted("warning");
    file.write("start { A . . }\ngoal A at c1");
    said("2 step moves");
}

#[test]
fn render_draws_again() {
    let (file, picture) = (Scratch::with("start { A . }\ngoal A at b1"), Scratch::named("a.svg"));
    let mut running = Running::start(&["render", &file.path, "-o", &picture.path, "--watch"]);
    let noted = listener(running.0.stderr.take().unwrap());
    noted("wrote");
    file.write("start { Zed . }\ngoal Zed at b1");
    noted("wrote");
    assert!(String::from_utf8(picture.read()).unwrap().contains(">Zed<"));
}

#[test]
fn standard_input_cannot_be_watched() {
    assert_eq!(taquin_with(&["solve", "-", "--watch"], "").status, 2);
}
