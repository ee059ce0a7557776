//! The saved state of an unfinished fit: a magic word, a checksum, its recipe on a line, the state.

use std::path::{Path, PathBuf};

use super::TrainError;
use super::files::{read_if_present, replace};
use super::recipe::Recipe;

/// Another layout of the state needs another word.
const MAGIC: &[u8; 8] = b"WUZIFIT2";

/// Where the checkpoint of a fit to the file `weights` lies.
pub fn checkpoint_of(weights: &Path) -> PathBuf {
    weights.with_added_extension("checkpoint")
}

/// The checkpoint of the fit that `recipe` describes.
pub struct Checkpoint {
    pub path: PathBuf,
    pub recipe: Recipe,
}

impl Checkpoint {
    pub fn save(&self, state: &[u8]) -> Result<(), TrainError> {
        let recipe = serde_json::to_vec(&self.recipe).expect("strings are JSON");
        let body = [&recipe, &b"\n"[..], state].concat();
        replace(&self.path, &[&MAGIC[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
    }

    /// The saved state, if there is one. That of another fit is refused.
    pub fn load(&self) -> Result<Option<Vec<u8>>, TrainError> {
        let Some(bytes) = read_if_present(&self.path)? else { return Ok(None) };
        let sealed =
            bytes.strip_prefix(MAGIC).ok_or_else(|| TrainError::OtherRelease(self.path.clone()))?;
        let (mut recipe, state) = unseal(sealed).ok_or_else(|| self.damaged())?;
        recipe
            .extend(&self.recipe)
            .map_err(|setting| TrainError::Changed(self.path.clone(), setting))?;
        Ok(Some(state.to_vec()))
    }

    pub fn damaged(&self) -> TrainError {
        TrainError::Damaged(self.path.clone())
    }
}

fn unseal(bytes: &[u8]) -> Option<(Recipe, &[u8])> {
    let (checksum, body) = bytes.split_first_chunk()?;
    let mut parts = body.splitn(2, |&byte| byte == b'\n');
    let (recipe, state) = (serde_json::from_slice(parts.next()?).ok()?, parts.next()?);
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some((recipe, state))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_fit_gets_its_state_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint");
        let of = |epochs| Checkpoint {
            path: path.clone(),
            recipe: Recipe::default().with("--epochs", epochs),
        };
        let refusal = |epochs| of(epochs).load().unwrap_err().to_string();
        assert_eq!(of(2).load().unwrap(), None);
        of(2).save(b"a\nb").unwrap();
        assert_eq!(of(2).load().unwrap().unwrap(), b"a\nb");
        assert!(refusal(3).contains("--epochs was 2 and is now 3"));

        let bytes = std::fs::read(&path).unwrap();
        std::fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
        assert!(refusal(2).contains("is damaged"));
        std::fs::write(&path, &bytes[8..]).unwrap();
        assert!(refusal(2).contains("another release"));
    }
}
