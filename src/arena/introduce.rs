//! Before the first game: seeing that each engine runs, and giving each a name of its own.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use wuzi_protocol::{Command, Reply};

use super::player::{NoAnswer, Player};
use super::transcript::Transcript;
use super::{Ending, Entrant, Error, Plan};
use crate::record::one_line;

const ABOUT_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_NAME: usize = 40;

/// Tries every engine at once, and returns their names.
pub(super) fn introduce(plan: &Plan, stop: &AtomicBool) -> Result<Vec<String>, Error> {
    let engines = &plan.conditions.engines;
    let own_names: Vec<String> = thread::scope(|scope| {
        let meet = |index| scope.spawn(move || meet(plan, index, stop));
        let meetings = (0..engines.len()).map(meet).collect_vec();
        meetings.into_iter().map(|name| name.join().expect("no panic")).try_collect()
    })?;
    Ok(distinct_names(engines, &own_names))
}

/// What an engine calls itself, or else the name of its program.
fn meet(plan: &Plan, index: usize, stop: &AtomicBool) -> Result<String, Error> {
    let (entrant, size) = (&plan.conditions.engines[index], plan.conditions.size);
    let program = Path::new(&entrant.words()?[0]).file_stem().map(|s| s.display().to_string());
    let program = program.unwrap_or_default();
    let log = &mut Transcript::open(plan.log.as_deref(), &format!("engine-{}", index + 1))?;

    // START follows at once, so an engine that ignores ABOUT costs no wait.
    let mut name = None;
    let mut player = Player::launch(entrant, &program, stop)?;
    player.tell(&Command::About);
    let mut started = player.start(size, ABOUT_LIMIT, log, |reply| {
        if let Reply::About(about) = reply {
            name = about.name().map(|name| name.trim().chars().take(LONGEST_NAME).collect());
        }
    });
    if let Err(NoAnswer::Fault(..)) = started {
        // The trouble may have been ABOUT, which no game needs.
        drop(player);
        player = Player::launch(entrant, &program, stop)?;
        started = player.start(size, entrant.startup, log, drop);
    }
    match started {
        Ok(()) => player.dismiss(),
        // It does run, and will lose its games.
        Err(NoAnswer::Fault(Ending::Silence, _)) => drop(player),
        Err(NoAnswer::Fault(_, detail)) => return Err(entrant.cannot_start(format!("it {detail}"))),
        Err(NoAnswer::Stopped) => return Err(Error::Interrupted),
    }
    Ok(name.filter(|name: &String| !name.is_empty()).unwrap_or(program))
}

/// Engines that share a name are told apart by their arguments, their command or their place.
fn distinct_names(engines: &[Entrant], own_names: &[String]) -> Vec<String> {
    let choices = |index: usize| {
        let (engine, own) = (&engines[index], &own_names[index]);
        let arguments = engine.words().unwrap_or_default().into_iter().skip(1);
        let argued = [own.clone()].into_iter().chain(arguments).join(" ");
        [own.clone(), argued, engine.command.clone(), format!("{own} #{}", index + 1)]
    };
    let mut names: Vec<String> = own_names.to_vec();
    let unnamed = (0..engines.len()).filter(|&index| engines[index].name.is_none());
    for group in unnamed.into_group_map_by(|&index| &own_names[index]).into_values() {
        let choices = group.iter().map(|&index| choices(index)).collect_vec();
        let is_short = |name: &String| name.chars().count() <= LONGEST_NAME;
        let suits = |&rank: &usize| {
            choices.iter().map(|names| &names[rank]).filter(|name| is_short(name)).unique().count()
                == group.len()
        };
        let rank = (0..3).find(suits).unwrap_or(3);
        group.iter().zip(choices).for_each(|(&index, all)| names[index] = all[rank].clone());
    }
    // Names that were given are kept, whatever the others call themselves.
    let mut taken = engines.iter().filter_map(|engine| engine.name.clone()).collect_vec();
    let settle = |(engine, name): (&Entrant, String)| match &engine.name {
        Some(given) => given.clone(),
        None => {
            let mut name = one_line(&name);
            while taken.contains(&name) {
                name.push('\'');
            }
            taken.push(name.clone());
            name
        }
    };
    engines.iter().zip(names).map(settle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(commands: [&str; 2], own: [&str; 2]) -> Vec<String> {
        distinct_names(&commands.map(Entrant::new), &own.map(String::from))
    }

    #[test]
    fn engines_get_the_plainest_names_that_tell_them_apart() {
        assert_eq!(names(["./a -x", "./b"], ["A", "B"]), ["A", "B"]);
        assert_eq!(names(["./a", "./a --level 3"], ["A", "A"]), ["A", "A --level 3"]);
        assert_eq!(names(["new/a", "old/a"], ["A", "A"]), ["new/a", "old/a"]);
        assert_eq!(names(["./a", "./a"], ["A", "A"]), ["A #1", "A #2"]);
    }

    #[test]
    fn a_given_name_is_kept_from_an_engine_that_claims_it() {
        let named = Entrant { name: Some("A".into()), ..Entrant::new("./b") };
        let own = ["A", "B"].map(String::from);
        assert_eq!(distinct_names(&[Entrant::new("./a"), named], &own), ["A'", "A"]);
    }
}
