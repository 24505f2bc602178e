//! Paper and margins, and blocks that flow down one page after another.

use kurbo::{Point, Size, Vec2};

use super::WIDTH;
use super::text::{Type, shortened};
use crate::render::fault::Fault;
use crate::render::file::Mark;
use crate::render::options::Options;
use crate::render::scene::{Align, Item, Scene};

/// The least width and height in which anything can be set.
const LEAST_ROOM: f64 = 40.0;
/// The least bottom margin that holds a page's number.
const FOOT: f64 = 11.0;

/// The room on a page. With no paper, a page is as large as what is on it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub paper: Option<Size>,
    pub room: Size,
    pub fonts: Type,
    margin: f64,
    gutter: f64,
}

/// What is never split between pages, and the space above it.
#[derive(Clone)]
pub struct Block {
    pub scene: Scene,
    pub gap: f64,
}

pub struct Flow {
    pub frame: Frame,
    /// What is within the margins of each page. Never empty.
    bodies: Vec<Scene>,
}

impl Frame {
    pub fn new(paper: Option<Size>, options: &Options) -> Self {
        let usual = paper.map_or(6.0, |paper| (0.09 * paper.min_side()).round());
        let (margin, gutter) =
            (options.margin.unwrap_or(usual), paper.map_or(0.0, |_| options.gutter));
        let room = match paper {
            Some(paper) => paper - Size::new(2.0 * margin + gutter, margin + margin.max(FOOT)),
            None => Size::new(options.width.map_or(WIDTH, |width| width - 2.0 * margin), f64::MAX),
        };
        Self { paper, room, fonts: Type::new(options.style), margin, gutter }
    }

    /// Checks that there is room enough for words and diagrams.
    pub fn roomy(self) -> Result<(), Fault> {
        let Size { width, height } = self.room.max(Size::ZERO);
        let height = if self.paper.is_some() { height } else { width };
        if width.min(height) < LEAST_ROOM { Err(Fault::NoRoom { width, height }) } else { Ok(()) }
    }

    /// The corner of the room on a page. The first page is a right-hand one.
    pub fn corner(&self, page: usize) -> Vec2 {
        Vec2::new(self.margin + if page.is_multiple_of(2) { self.gutter } else { 0.0 }, self.margin)
    }

    /// A whole page, with its number and a running title at the foot if `foot` is given.
    pub fn dress(&self, body: Scene, page: usize, foot: Option<&str>) -> Scene {
        let size = self.paper.unwrap_or(body.size + Size::new(2.0, 2.0) * self.margin);
        let (mut scene, corner) = (Scene::blank(size), self.corner(page));
        scene.place(body, corner);
        if let (Some(title), Some(paper)) = (foot, self.paper) {
            let font = self.fonts.caption;
            let y = paper.height - self.margin.max(FOOT) + 7.0;
            let mut ends = [(corner.x, Align::Left), (corner.x + self.room.width, Align::Right)];
            ends.rotate_left(page % 2);
            let words = [shortened(title, font, self.room.width - 15.0), (page + 1).to_string()];
            let written = words
                .iter()
                .zip(ends)
                .map(|(text, end)| Item::text(text, Point::new(end.0, y), end.1, font));
            scene.items.extend(written);
        }
        scene
    }
}

impl Block {
    pub fn new(scene: Scene, gap: f64) -> Self {
        Self { scene, gap }
    }
}

/// The blocks as one, with no space above the first.
pub fn stacked(blocks: impl IntoIterator<Item = Block>) -> Scene {
    let mut whole = Scene::default();
    for (index, block) in blocks.into_iter().enumerate() {
        whole.append(block.scene, if index == 0 { 0.0 } else { block.gap });
    }
    whole
}

pub fn height(blocks: &[Block]) -> f64 {
    let gaps = blocks.iter().skip(1).map(|block| block.gap);
    blocks.iter().map(|block| block.scene.size.height).chain(gaps).sum()
}

/// Scenes side by side in rows no wider than `width`.
pub fn shelved(scenes: impl IntoIterator<Item = Scene>, width: f64, gap: f64) -> Vec<Block> {
    let mut rows: Vec<Block> = Vec::new();
    for scene in scenes {
        match rows
            .last_mut()
            .filter(|row| row.scene.size.width + gap + scene.size.width <= width + 1e-6)
        {
            Some(row) => row.scene.place(scene, Vec2::new(row.scene.size.width + gap, 0.0)),
            None => rows.push(Block::new(scene, gap)),
        }
    }
    rows
}

impl Flow {
    pub fn new(frame: Frame) -> Self {
        Self { frame, bodies: vec![Scene::default()] }
    }

    /// The height that is still free on this page.
    pub fn left(&self) -> f64 {
        self.frame.room.height - self.used()
    }

    /// Starts a new page, unless this one is empty.
    pub fn turn(&mut self) {
        if self.used() > 0.0 {
            self.bodies.push(Scene::default());
        }
    }

    /// Adds a block, and gives the place of its corner within the margins.
    pub fn push(&mut self, Block { scene, gap }: Block) -> Mark {
        if gap + scene.size.height > self.left() + 1e-6 {
            self.turn();
        }
        let (used, page) = (self.used(), self.bodies.len() - 1);
        let at = Point::new(0.0, if used > 0.0 { used + gap } else { 0.0 });
        self.bodies[page].place(scene, at.to_vec2());
        Mark { page, at }
    }

    /// Adds blocks, `gap` below the last, all on one page if any page can hold them.
    pub fn keep(&mut self, mut blocks: Vec<Block>, gap: f64) -> Option<Mark> {
        blocks.first_mut()?.gap = gap;
        let whole = height(&blocks);
        let needed = if whole <= self.frame.room.height {
            whole
        } else {
            height(&blocks[..blocks.len().min(4)])
        };
        if gap + needed > self.left() + 1e-6 {
            self.turn();
        }
        blocks.into_iter().map(|block| self.push(block)).reduce(|first, _| first)
    }

    pub fn into_bodies(self) -> Vec<Scene> {
        self.bodies
    }

    /// The pages, of which the first has `before` others before it. One alone has no number.
    pub fn pages(self, before: usize, title: &str) -> Vec<Scene> {
        let foot = (before + self.bodies.len() > 1).then_some(title);
        let bodies = self.bodies.into_iter().enumerate();
        bodies.map(|(page, body)| self.frame.dress(body, before + page, foot)).collect()
    }

    fn used(&self) -> f64 {
        self.bodies.last().map_or(0.0, |body| body.size.height)
    }
}
