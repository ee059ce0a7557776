//! Generates `types.d.ts` from the requests and replies, and checks the committed copy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use ts_rs::{Config, TS, TypeVisitor};

use super::{ApiAction, ApiEvent, ApiRequest};
use crate::engine::{Level, Score};
use crate::game::{Colour, Foul, Move, Point, Rows, Rule, Size};
use crate::record::Format;
use crate::solve::WinKind;
use crate::study::{Reason, Relation, ThreatShape};

const HEADER: &str = "\
// Generated from the Rust types of src/api by `UPDATE_TYPES=1 cargo test --lib typescript`.

export as namespace Api;
";

/// Gives a name and a definition to each type whose JSON is written by hand, and so not derived.
macro_rules! declare {
    ($($type:ty as $name:ident $(using $($used:ty),+)? = $definition:expr;)*) => {$(
        impl TS for $type {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                stringify!($name).to_owned()
            }

            fn inline(_: &Config) -> String {
                $definition.into()
            }

            fn inline_flattened(config: &Config) -> String {
                Self::inline(config)
            }

            fn decl(config: &Config) -> String {
                format!("type {} = {};", stringify!($name), Self::inline(config))
            }

            fn visit_dependencies(_visitor: &mut impl TypeVisitor) {
                $($(_visitor.visit::<$used>();)+)?
            }

            fn output_path() -> Option<PathBuf> {
                Some(PathBuf::new())
            }
        }
    )*};
}

declare! {
    Point as Point = "string";
    Move as Move = "string";
    Size as Size = "string";
    Level as Level = "string";
    Colour as Colour = one_of(Colour::ALL);
    Rule as Rule = one_of(Rule::ALL);
    Rows as Rows = one_of(Rows::ALL);
    Format as Format = one_of(Format::ALL);
    WinKind as SolveMethod = one_of([WinKind::Vcf, WinKind::Vct]);
    Foul as Foul = one_of([Foul::Overline, Foul::DoubleFour, Foul::DoubleThree]);
    Score as Score = "{ score: number, win_rate: number, forced: number | null, }";
    Reason as Reason using Relation, ThreatShape = "{ kind: Relation, shape: ThreatShape, text: string, }";
}

fn one_of(values: impl IntoIterator<Item = impl Serialize>) -> String {
    values.into_iter().map(|value| json!(value)).join(" | ")
}

/// The declarations of the types that it visits, and of all that they use, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no declaration.
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            let declaration = format!("\n{docs}export {}\n", T::decl(&self.config));
            if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<ApiRequest>();
    // A flattened type counts as no dependency, but front ends have use for its name.
    declarations.visit::<ApiAction>();
    declarations.visit::<ApiEvent>();
    let text = HEADER.to_owned() + &declarations.by_name.values().join("");
    text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_committed_types_are_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/api/types.d.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, generate()).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().replace('\r', "") == generate(),
        "src/api/types.d.ts is stale: run `UPDATE_TYPES=1 cargo test --lib typescript`"
    );
}
