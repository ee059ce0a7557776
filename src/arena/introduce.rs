//! Before the first game: seeing that each engine runs, and giving each a name of its own.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use wuzi_protocol::Reply;

use super::client::{EngineClient, EngineProfile, NoAnswer};
use super::transcript::Transcript;
use super::{Conditions, Entrant, MatchError, Plan, Termination};
use crate::record::one_line;

const ABOUT_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_NAME: usize = 40;

/// What a trial run showed of an engine.
#[derive(Default)]
struct EngineTrial {
    /// What it calls itself, or else the name of its program.
    name: String,
    answers_info: bool,
    /// What it did wrong, short of not running at all.
    warning: Option<String>,
}

/// Tries every engine at once, and adds what they do wrong to `warnings`.
pub(super) fn introduce<'a>(
    plan: &'a Plan,
    stop: &AtomicBool,
    warnings: &mut Vec<String>,
) -> Result<Vec<EngineProfile<'a>>, MatchError> {
    let engines = &plan.conditions.engines;
    let trials: Vec<EngineTrial> = thread::scope(|scope| {
        let spawn = |index| scope.spawn(move || try_engine(plan, index, stop));
        let threads = (0..engines.len()).map(spawn).collect_vec();
        threads.into_iter().map(|thread| thread.join().expect("no trial panics")).try_collect()
    })?;
    let names = distinct_names(engines, &trials.iter().map(|it| it.name.clone()).collect_vec());
    let profile = |(entrant, name, trial): (_, String, EngineTrial)| {
        warnings.extend(trial.warning.map(|warning| format!("{name} {warning}")));
        EngineProfile::new(entrant, name, trial.answers_info)
    };
    Ok(itertools::izip!(engines, names, trials).map(profile).collect())
}

fn try_engine(plan: &Plan, index: usize, stop: &AtomicBool) -> Result<EngineTrial, MatchError> {
    let Conditions { rule, size, ref engines, .. } = plan.conditions;
    let entrant = &engines[index];
    let program = Path::new(&entrant.words()?[0]).file_stem().map(|s| s.display().to_string());
    let profile = EngineProfile::new(entrant, program.unwrap_or_default(), false);
    let log = &mut Transcript::open(plan.log.as_deref(), &format!("engine-{}", index + 1))?;

    let mut trial = EngineTrial { name: profile.name.clone(), ..EngineTrial::default() };
    let mut client = EngineClient::launch(&profile, stop)?;
    let mut started = client.greet(size, ABOUT_LIMIT, log, &mut |reply| {
        if let Reply::About(about) = reply
            && let Some(name) = about.name().map(str::trim).filter(|name| !name.is_empty())
        {
            trial.name = name.chars().take(LONGEST_NAME).collect();
        }
    });
    if let Err(NoAnswer::Fault(..)) = started {
        // The trouble may have been ABOUT, which no game needs.
        drop(client);
        client = EngineClient::launch(&profile, stop)?;
        started = client.start(size, log);
    }
    trial.warning = match started {
        Ok(()) => client.try_settings(rule, log).map(|error| {
            trial.answers_info = true;
            format!("answered INFO or END with {error}, but neither takes an answer")
        }),
        // The engine does run, and will lose its games.
        Err(NoAnswer::Fault(Termination::Silence, detail)) => Some(detail),
        Err(NoAnswer::Fault(_, detail)) => return Err(entrant.cannot_start(format!("it {detail}"))),
        Err(NoAnswer::Stopped | NoAnswer::Stalled(_)) => return Err(MatchError::Interrupted),
    };
    Ok(trial)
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
