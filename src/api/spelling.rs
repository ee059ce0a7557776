//! The other ways in which programs spell a request, brought to the one that its types read.

use serde_json::{Value, json};

use super::refusal::Refusal;
use crate::game::parse_moves;

/// The fields that count something.
const COUNTS: [&str; 8] =
    ["at", "millis", "time_left", "increment", "nodes", "depth", "lines", "given"];

/// Takes `null` for a field that is left out, `1e5` for a count, and pos notation for a step.
pub fn normalise(request: Value) -> Result<Value, Refusal> {
    let Value::Object(mut fields) = request else { return Ok(request) };
    fields.retain(|_, value| !value.is_null());
    if fields.contains_key("game") {
        let cause = "unknown field \"game\": put its fields, such as moves, in the request itself";
        return Err(Refusal::in_field("game", cause));
    }
    for (name, value) in &mut fields {
        let blame = |cause| Refusal::in_field(name, format!("{name}: {cause}"));
        if COUNTS.contains(&name.as_str()) {
            *value = count(value).map_err(blame)?.into();
        } else if name == "step" {
            spell_out_step(value).map_err(blame)?;
        }
    }
    Ok(fields.into())
}

/// Many languages write a whole number as a float.
fn count(value: &Value) -> Result<u64, String> {
    let whole = || value.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0).map(|it| it as u64);
    value.as_u64().or_else(whole).ok_or_else(|| "expected a whole number, 0 or more".to_owned())
}

fn spell_out_step(step: &mut Value) -> Result<(), String> {
    if !step.is_object() {
        *step = json!({ "moves": step.take() });
    }
    if let Some(moves) = step.get_mut("moves") {
        match moves {
            Value::String(pos) => *moves = json!(parse_moves(pos).map_err(|it| it.to_string())?),
            Value::Array(_) => {}
            _ => return Err(r#"expected moves, such as "h8" or ["h8"]"#.to_owned()),
        }
    }
    Ok(())
}
