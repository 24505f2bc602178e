//! Runs and turns as a shunter would say them, and in short.

use itertools::Itertools;

use super::account::{Account, rows};
use super::read::spelt;
use super::{Order, Role, Scene, Wagon};
use crate::check::write::positions;
use crate::diagnostic::listed;
use crate::model::railway::{Action, Shunt, Side, Step};
use crate::model::{Model, Move, PlaceId, Position};
use crate::rules::railway::{Runs, engines, turns};
use crate::spelling::written;

/// A longer row of vehicles, still in the order of the start, is given by its ends.
const MOST_IN_FULL: usize = 5;

/// One sentence for each of `moves`, which are legal from the start.
pub fn sentences(model: &Model, moves: &[Move]) -> Vec<String> {
    let all = positions(model, moves).collect_vec();
    let sentence = |(index, (position, played)): (usize, &(Position, &Move))| {
        let next =
            all.get(index + 1).map(|(position, played)| (Scene::new(model, position), *played));
        sentence(Scene::new(model, position), played, next)
    };
    all.iter().enumerate().map(sentence).collect()
}

/// One move by itself, as a sentence.
pub fn token(model: &Model, position: &Position, played: &Move) -> String {
    sentence(Scene::new(model, position), played, None)
}

/// A few moves that are legal in place of `order`, the shortest first.
pub fn suggestions(
    model: &Model,
    position: &Position,
    order: Option<&Order>,
    most: usize,
) -> Vec<String> {
    let scene = Scene::new(model, position);
    let Scene { railway, yard, .. } = scene;
    let is_meant = |&car: &usize| match order {
        Some(Order::Run(run)) => scene.bears(&yard.cars[car], run.engine),
        _ => false,
    };
    let mut shunts = Vec::new();
    for engine in engines(railway, yard).sorted_by_key(|car| !is_meant(car)) {
        let both = Side::BOTH.map(|toward| Runs::within(railway, yard, engine, toward, 4 * most));
        let runs = both.iter().flat_map(|runs| runs.ends().map(|end| runs.shunt(end.0)));
        let goes = |shunt: &Shunt| steps_of(shunt).iter().any(|step| step.action != Action::Edge);
        shunts.extend(runs.filter(goes).sorted_by_key(|shunt| steps_of(shunt).len()));
    }
    let turns = turns(railway, yard).map(|turn| turn.0);
    let all = turns.chain(shunts).map(|shunt| token(model, position, &Move::Shunt(shunt)));
    all.unique().take(most).map(|words| format!("`{words}`")).collect()
}

fn steps_of(shunt: &Shunt) -> &[Step] {
    match shunt {
        Shunt::Run(steps) => steps,
        Shunt::Turn { .. } => &[],
    }
}

/// One move in the short form.
pub fn short(model: &Model, position: &Position, played: &Move) -> String {
    let scene = Scene::new(model, position);
    let to = |section: PlaceId| format!(">{}", written(scene.name(section)));
    let run = match played {
        Move::Shunt(Shunt::Run(steps)) => {
            let run = Account::new(scene, steps, true).run;
            // The short form takes any wagon that starts behind the engine to be pulled.
            let behind = scene.chain(run.engine, steps[0].toward.opposite());
            let comes_round = |w: &Wagon| w.role == Role::Pushed && behind.contains(&w.label);
            if run.is_roundabout() || run.wagons.iter().any(comes_round) {
                return sentence(scene, played, None);
            }
            run
        }
        &Move::Shunt(Shunt::Turn { table, position, round }) => {
            let (name, meets) = table_words(scene, table, position);
            let verb = if round { "round" } else { "turn" };
            return format!("{}:{verb}{}", written(name), meets.map(to).unwrap_or_default());
        }
        _ => return String::new(),
    };
    let engine = written(scene.word(run.engine));
    let row = |wagons: &[Wagon]| labels(scene, wagons, written).join("+");
    let mut groups = rows(&run.wagons).map(|wagons| (row(wagons), wagons[0].section)).collect_vec();
    match groups.first_mut() {
        Some(first) => first.0 = format!("{engine}+{}", first.0),
        None => groups.push((engine.clone(), run.stop)),
    }
    groups[0].0.extend(run.toward.map(|side| format!(":{}", side.word())));
    groups[0].0.extend(run.via.iter().copied().map(to));
    groups.extend(run.stop.filter(|_| !run.wagons.is_empty()).map(|stop| (engine, Some(stop))));
    groups.into_iter().map(|(row, section)| row + &section.map(to).unwrap_or_default()).join("/")
}

/// A turntable's name, and a section that tells where it is turned to, if that changes.
fn table_words<'a>(scene: Scene<'a>, table: usize, position: u8) -> (&'a str, Option<PlaceId>) {
    let (found, now) = (&scene.railway.tables[table], scene.yard.tables[table]);
    let rarity =
        |section: &PlaceId| found.positions.iter().filter(|met| met.contains(section)).count();
    let met = found.positions[usize::from(position)].iter().copied().min_by_key(rarity);
    (scene.name(found.section), met.filter(|_| position != now))
}

fn sentence(scene: Scene, played: &Move, next: Option<(Scene, &Move)>) -> String {
    match played {
        Move::Shunt(Shunt::Run(steps)) => {
            let account = Account::new(scene, steps, false);
            let mut clauses = account.clauses();
            if let Some((then, Move::Shunt(Shunt::Run(steps)))) = next {
                clauses.extend(account.coupling(then, steps));
            }
            let last = clauses.pop().unwrap_or_default();
            let and = if clauses.iter().any(|clause| clause.contains(" and ")) {
                ", and "
            } else {
                " and "
            };
            let first = if clauses.is_empty() { String::new() } else { clauses.join(", ") + and };
            format!("{} {first}{last}", spelt(scene.word(account.run.engine)))
        }
        &Move::Shunt(Shunt::Turn { table, position, round }) => {
            let (name, meets) = table_words(scene, table, position);
            let cars = scene.yard.list(scene.railway, scene.railway.tables[table].section);
            let load = cars.iter().map(|car| spelt(scene.word(car.vehicle))).join(" ");
            let mut words = format!("{} turns{}", spelt(name), if round { " round" } else { "" });
            words.extend(meets.map(|section| format!(" to {}", spelt(scene.name(section)))));
            words.extend((round && !load.is_empty()).then(|| format!(" with {load}")));
            words
        }
        _ => String::new(),
    }
}

/// The labels of some wagons, with `...` for the middle of a long row.
fn labels(scene: Scene, wagons: &[Wagon], spell: fn(&str) -> String) -> Vec<String> {
    let all_differ = scene.model.pieces.iter().map(|piece| &piece.label).all_unique();
    let words = |row: &[Wagon]| {
        let mut words = row.iter().map(|wagon| spell(scene.word(wagon.label))).collect_vec();
        if words.len() > MOST_IN_FULL && all_differ {
            words.splice(1..words.len() - 1, ["...".into()]);
        }
        words
    };
    wagons.chunk_by(|a, b| a.label.abs_diff(b.label) == 1).flat_map(words).collect()
}

impl Account<'_> {
    fn clauses(&self) -> Vec<String> {
        let (scene, run) = (self.scene, &self.run);
        let now = Scene { yard: &self.end, ..scene };
        let name = |section: PlaceId| spelt(scene.name(section));
        let mut way = run.toward.map(|side| format!(" {}", side.word())).unwrap_or_default();
        if !run.via.is_empty() {
            way += &format!(" through {}", listed(run.via.iter().map(|&s| name(s)), "and"));
        }
        let stays =
            |wagons: &[Wagon]| wagons.iter().all(|w| w.section == Some(scene.section(w.label)));
        let (mut clauses, mut stop) = (Vec::new(), run.stop);
        if run.clears {
            let side = std::mem::take(&mut way);
            clauses.push(format!("draws clear to the{side}"));
        } else if run.wagons.is_empty() || stays(&run.wagons) && stop.is_some() {
            let into = stop.take().map(|section| format!(" into {}", name(section)));
            clauses.push(format!("runs{}{}", std::mem::take(&mut way), into.unwrap_or_default()));
        }
        let coupled = now.chain(run.engine, now.heading(run.engine).opposite());
        let mut last_verb = "";
        for wagons in rows(&run.wagons) {
            let is_dropped = !coupled.contains(&wagons[0].label) && !last_verb.is_empty();
            let (verb, into) = match (wagons[0].role, stays(wagons)) {
                (Role::Pulled, _) if wagons[0].section.is_none() => ("pulls", ""),
                (Role::Left, _) => ("leaves", "in"),
                (Role::Pulled, false) if is_dropped => ("leaves", "in"),
                (Role::Pulled, stays) => ("pulls", if stays { "along" } else { "into" }),
                (_, stays) => ("pushes", if stays { "along" } else { "into" }),
            };
            let (row, section) =
                (labels(scene, wagons, spelt).join(" "), name(now.section(wagons[0].label)));
            let mut words = format!("{row}{}", std::mem::take(&mut way));
            words.extend(wagons[0].section.map(|_| format!(" {into} {section}")));
            match clauses.last_mut().filter(|_| verb == last_verb) {
                Some(clause) => *clause += &format!(" and {words}"),
                None => clauses.push(format!("{verb} {words}")),
            }
            last_verb = verb;
        }
        clauses.extend(stop.map(|section| format!("stops in {}", name(section))));
        clauses
    }

    /// What the engine couples to or leaves, if it sets off back with `steps`.
    fn coupling(&self, then: Scene, steps: &[Step]) -> Option<String> {
        let (engine, first) = (self.run.engine, &steps[0]);
        let turns_back =
            usize::from(first.engine) == then.car(engine) && first.toward != then.heading(engine);
        if !turns_back || self.run.is_roundabout() {
            return None;
        }
        let ahead = then.chain(engine, then.heading(engine));
        let taken = usize::from(steps.iter().map(|step| step.pulled).max()?);
        let pushed = self.run.wagons.iter().filter(|wagon| wagon.role == Role::Pushed).count();
        let row = |vehicles: &[u8]| {
            let wagons =
                vehicles.iter().map(|&label| Wagon { label, role: Role::Met, section: None });
            labels(then, &wagons.collect_vec(), spelt).join(" ")
        };
        match (taken, pushed) {
            _ if taken == pushed => None,
            (0, 1) => Some("leaves it".into()),
            (0, _) => Some("leaves them".into()),
            _ if taken < pushed => Some(format!("leaves {}", row(ahead.get(taken..pushed)?))),
            _ => Some(format!("couples to {}", row(ahead.get(pushed..taken)?))),
        }
    }
}
