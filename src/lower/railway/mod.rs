//! Checks a railway and builds its model.
//!
//! Each stage needs the one before it to be sound, so the first with a fault is the last.

mod fault;
mod goal;
mod start;
mod stock;
mod ties;
mod track;

use std::hash::Hash;

use foldhash::HashMap;

use crate::diagnostic::{Diagnostic, Span, did_you_mean};
use crate::model::railway::Railway;
use crate::model::{Model, PieceId, PlaceId};
use crate::rules::railway::position_of;
use crate::syntax::railway::{Name, Statement, parse};
use fault::Fault;

/// `statements` are the stretches of `text` that hold the railway's own statements.
pub fn lower(
    text: &str,
    statements: &[Span],
    whole: Span,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Model> {
    let mut lowering = Lowering { whole, ..Lowering::default() };
    let mut parsed = Vec::new();
    for &span in statements {
        match parse(text, span) {
            Ok(statement) => parsed.push((statement, span)),
            Err(fault) => lowering.diagnostics.push(*fault),
        }
    }
    let built = lowering.build(text, &parsed);
    diagnostics.append(&mut lowering.diagnostics);
    built.map(|()| Model { railway: Some(lowering.railway), ..lowering.model })
}

type Statements = [(Statement, Span)];

#[derive(Default)]
struct Lowering {
    model: Model,
    railway: Railway,
    sections: HashMap<String, PlaceId>,
    /// The rule that keeps a vehicle out of a section.
    bars: HashMap<(PieceId, PlaceId), Span>,
    /// Where each joint was written.
    joints: Vec<Span>,
    whole: Span,
    diagnostics: Vec<Diagnostic>,
}

impl Lowering {
    fn build(&mut self, text: &str, statements: &Statements) -> Option<()> {
        self.sound()?;
        self.declare_sections(statements);
        self.sound()?;
        self.lay_track(statements);
        self.read_sketch(statements);
        let lists = self.declare_vehicles(statements)?;
        self.apply_rules(statements);
        self.find_twins(statements);
        self.read_goal(text, statements);
        self.sound()?;
        self.cut_segments()?;
        self.tie_segments()?;
        let yard = self.start(statements, &lists)?;
        self.model.start = position_of(yard);
        self.sound()
    }

    fn sound(&self) -> Option<()> {
        (!self.diagnostics.iter().any(Diagnostic::is_error)).then_some(())
    }

    fn report(&mut self, fault: Fault) {
        self.diagnostics.push(fault.into());
    }

    fn at_most(&mut self, count: usize, most: usize, what: &'static str, span: Span) -> Option<()> {
        if count > most {
            self.report(Fault::TooMany { what, most, span });
        }
        (count <= most).then_some(())
    }

    /// Whether this is the first time that `key` is given.
    fn is_first<K: Hash + Eq>(
        &mut self,
        given: &mut HashMap<K, Span>,
        key: K,
        span: Span,
        what: String,
    ) -> bool {
        let earlier = given.insert(key, span);
        if let Some(first) = earlier {
            self.report(Fault::Repeated { what, span, first });
        }
        earlier.is_none()
    }

    fn section(&mut self, name: &Name) -> Option<PlaceId> {
        let found = self.sections.get(&name.text).copied();
        if found.is_none() {
            let known = self.model.board.places().map(|(_, place)| place.name.as_str());
            let hint = did_you_mean(&name.text, "sections", known);
            self.report(Fault::UnknownSection { name: name.text.clone(), span: name.span, hint });
        }
        found
    }

    /// All that bear the label.
    fn vehicles(&mut self, name: &Name) -> Vec<PieceId> {
        let labels = || self.model.pieces.iter().map(|piece| piece.label.as_str());
        let found: Vec<PieceId> =
            itertools::Itertools::positions(labels(), |label| label == name.text).collect();
        if found.is_empty() {
            let hint = did_you_mean(&name.text, "vehicles", labels());
            self.report(Fault::UnknownVehicle { name: name.text.clone(), span: name.span, hint });
        }
        found
    }

    fn name(&self, section: PlaceId) -> String {
        self.model.board.place(section).name.clone()
    }

    fn label(&self, vehicle: PieceId) -> String {
        self.model.pieces[vehicle].label.clone()
    }

    /// An unlimited section holds as many vehicles as there are.
    fn capacity(&self, section: PlaceId) -> usize {
        self.model.board.place(section).capacity.unwrap_or(self.model.pieces.len())
    }

    /// Reports a list of `found` places that does not suit the section's length.
    fn misfit(&mut self, section: PlaceId, found: usize, span: Span, hint: &'static str) {
        let (capacity, declared) = (self.capacity(section), self.model.board.place(section).span);
        let section = self.name(section);
        self.report(Fault::Misfit { section, capacity, found, span, declared, hint });
    }

    fn check_bar(&mut self, vehicle: PieceId, section: PlaceId, span: Span) {
        if let Some(&rule) = self.bars.get(&(vehicle, section)) {
            let (vehicle, section) = (self.label(vehicle), self.name(section));
            self.report(Fault::Barred { vehicle, section, span, rule });
        }
    }
}
