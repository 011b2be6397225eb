//! The environments, with NumPy's arrays.

use std::sync::Arc;

use numpy::ndarray::{ArrayD, ArrayViewD};
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyReadonlyArray1, ToPyArray};
use popcade::env::{self, Env, EnvConfig, EnvError, OnIllegal, VecEnv};
use popcade::env::{Observation, ObservationWriter};
use popcade::{Engine, Outcome, RefusalKind};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{env_error, illegal_move, refusal};
use crate::game::{Episode, Sight, parse_move};
use crate::level::Level;
use crate::{job, json};

/// The reward's weights, what an illegal action does, and how many in a row are borne.
type Terms = (Option<Vec<(String, f64)>>, String, u32);
type Dict<'py> = Bound<'py, PyDict>;
type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Tensor<'py, T> = Bound<'py, PyArrayDyn<T>>;
/// An observation, and its mask or its info.
type Seen<'py, More> = PyResult<(Dict<'py>, More)>;
/// Observation, reward, terminated, truncated and info.
type Transition<'py, Reward, Flag> = PyResult<(Dict<'py>, Reward, Flag, Flag, Dict<'py>)>;
type Mask<'py> = Tensor<'py, i8>;

#[pyclass(module = "popcade._native", frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct Encoding {
    levels: Arc<[Level]>,
    inner: Arc<env::Encoding>,
}

#[pymethods]
impl Encoding {
    #[new]
    fn new(levels: Vec<Level>) -> PyResult<Encoding> {
        let setups: Vec<_> = levels.iter().map(|level| level.0.clone()).collect();
        let inner = env::Encoding::new(&setups).map_err(env_error)?.into();
        Ok(Encoding { levels: levels.into(), inner })
    }

    fn __getnewargs__(&self) -> (Vec<Level>,) {
        (self.levels.to_vec(),)
    }

    fn planes(&self) -> Vec<&str> {
        self.inner.planes().collect()
    }

    fn gauges(&self) -> Vec<&str> {
        self.inner.gauges().collect()
    }

    fn highest<'py>(&self, py: Python<'py>) -> Seen<'py, Mask<'py>> {
        self.arrays(py, self.inner.highest(), None)
    }

    fn action_to_move(&self, action: i64) -> PyResult<String> {
        Ok(self.inner.move_of(action).map_err(env_error)?.to_string())
    }

    fn move_to_action(&self, text: &str) -> PyResult<i64> {
        let mv = parse_move(&self.levels[0].0, text)?;
        let none = || illegal_move(RefusalKind::NoSuchMove, format!("no action stands for `{mv}`"));
        self.inner.action_of(mv).ok_or_else(none)
    }

    fn observe<'py>(&self, py: Python<'py>, level: &Level, sight: &Sight) -> Seen<'py, Mask<'py>> {
        let writer = ObservationWriter::new(&self.inner, &level.0).map_err(env_error)?;
        let seen = writer.observe(sight.view()).ok_or_else(|| refusal("it is another level"))?;
        self.arrays(py, seen, None)
    }
}

impl Encoding {
    /// The observation and the mask. With no `batch`, they are one game's and lack the first axis.
    fn arrays<'py>(
        &self,
        py: Python<'py>,
        seen: Observation,
        batch: Option<usize>,
    ) -> Seen<'py, Mask<'py>> {
        let inner = &self.inner;
        let dict = PyDict::new(py);
        dict.set_item(intern!(py, "board"), tensor(py, seen.board, batch, &inner.board_shape()))?;
        if !seen.pairs.is_empty() {
            let pairs = tensor(py, seen.pairs, batch, &inner.pairs_shape());
            dict.set_item(intern!(py, "pairs"), pairs)?;
        }
        let status = tensor(py, seen.status, batch, &[inner.gauges().len()]);
        dict.set_item(intern!(py, "status"), status)?;
        let mask = seen.mask.into_iter().map(i8::from).collect();
        Ok((dict, tensor(py, mask, batch, &[inner.actions()])))
    }
}

/// A batch is handed over, whereas one game's numbers are quicker to copy.
fn tensor<'py, T: Element>(
    py: Python<'py>,
    numbers: Vec<T>,
    batch: Option<usize>,
    shape: &[usize],
) -> Tensor<'py, T> {
    let Some(games) = batch else {
        return ArrayViewD::from_shape(shape, &numbers).expect("it fits").to_pyarray(py);
    };
    ArrayD::from_shape_vec([&[games], shape].concat(), numbers).expect("it fits").into_pyarray(py)
}

/// What stands behind a single or a vector environment. It is empty until its first reset.
#[pyclass(module = "popcade._native", name = "Arena")]
#[derive(Clone)]
pub(crate) struct Envs {
    encoding: Encoding,
    terms: Terms,
    config: EnvConfig,
    all: VecEnv,
}

#[pymethods]
impl Envs {
    #[new]
    fn new(encoding: Encoding, levels: Vec<Level>, terms: Terms) -> PyResult<Envs> {
        let (weights, on_illegal, patience) = &terms;
        let on_illegal = match &**on_illegal {
            "ignore" => OnIllegal::Ignore(*patience),
            "end" => OnIllegal::End,
            "raise" => OnIllegal::Raise,
            _ => return Err(refusal("illegal must be 'ignore', 'end' or 'raise'")),
        };
        let mut config = EnvConfig::builder(levels.into_iter().map(|level| level.0));
        if let Some(weights) = weights {
            let terms = weights.iter().map(|(name, weight)| name.parse().map(|t| (t, *weight)));
            config = config.reward(terms.collect::<Result<Vec<_>, _>>().map_err(refusal)?);
        }
        let config = config.encoding((*encoding.inner).clone()).on_illegal(on_illegal).build();
        Ok(Envs { encoding, terms, config: config.map_err(env_error)?, all: VecEnv::new(vec![]) })
    }

    fn __getnewargs__(&self) -> (Encoding, Vec<Level>, Terms) {
        (self.encoding(), self.config.levels().cloned().map(Level).collect(), self.terms.clone())
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        json::to_python(py, &self.all.envs().iter().map(Env::save).collect::<Vec<_>>())
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let saved: Vec<_> = json::from_python(state)?;
        let envs = saved.iter().map(|saved| Env::restore(&self.config, saved));
        self.all = VecEnv::new(envs.collect::<Result<_, _>>().map_err(env_error)?);
        Ok(())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Envs {
        self.clone()
    }

    fn encoding(&self) -> Encoding {
        self.encoding.clone()
    }

    fn has_started(&self) -> bool {
        !self.all.envs().is_empty()
    }

    /// Resets those listed, each from a seed or else to its next episode. The first call lists all.
    fn reset(&mut self, seeds: Vec<(usize, Option<u64>)>, level: Option<usize>) -> PyResult<()> {
        let start = |seed| Env::new(&self.config, seed, level).map_err(env_error);
        if !self.has_started() {
            let envs = seeds.into_iter().map(|(_, seed)| start(seed.ok_or_else(unstarted)?));
            self.all = VecEnv::new(envs.collect::<PyResult<_>>()?);
            return Ok(());
        }
        for (index, seed) in seeds {
            let env = &mut self.all.envs_mut()[index];
            match seed {
                Some(seed) => *env = start(seed)?,
                None => env.reset(level).map_err(env_error)?,
            }
        }
        Ok(())
    }

    /// Environment `i` gets `seed + i`.
    fn reseed(&mut self, seed: u64) -> PyResult<()> {
        for (index, env) in (0..).zip(self.started()?.envs_mut()) {
            env.reseed(seed.wrapping_add(index));
        }
        Ok(())
    }

    fn episode(&self, index: usize, previous: bool) -> PyResult<Episode> {
        let env = self.env(index)?;
        let episode = if previous { env.previous_episode() } else { Some(env.episode().clone()) };
        episode.map(Episode::from).ok_or_else(|| refusal("there is no episode before this"))
    }

    fn image<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Tensor<'py, u8>> {
        let image = self.env(index)?.render();
        Ok(tensor(py, image.pixels.into_flattened(), None, &[image.height, image.width, 3]))
    }

    /// The action that `bot` would take in each game; 0 where it is over.
    fn suggest<'py>(&mut self, py: Python<'py>, bot: &str) -> PyResult<Array<'py, i64>> {
        let actions = job::ask_bot(py, bot, self.started()?, |all, bot, progress| {
            let envs = all.envs_mut().iter_mut().take_while(|_| !progress.is_cancelled());
            envs.map(|env| env.suggest(&bot).unwrap_or(0)).collect::<Vec<_>>()
        });
        Ok(actions?.into_pyarray(py))
    }

    fn observe_one<'py>(&self, py: Python<'py>) -> Seen<'py, Dict<'py>> {
        let env = self.env(0)?;
        let (observation, mask) = self.encoding.arrays(py, env.observe(), None)?;
        Ok((observation, info(mask, |number| number(env), |flag| flag(env))?))
    }

    fn step_one<'py>(&mut self, py: Python<'py>, action: i64) -> Transition<'py, f64, bool> {
        let step = self.started()?.envs_mut()[0].step(action).map_err(env_error)?;
        let (observation, info) = self.observe_one(py)?;
        Ok((observation, step.reward, step.terminated, step.truncated, info))
    }

    fn observe_seat<'py>(&self, py: Python<'py>, seat: u8) -> Seen<'py, Mask<'py>> {
        self.encoding.arrays(py, self.env(0)?.observe_as(seat), None)
    }

    /// The reward of each seat of a match, and whether it has terminated or been truncated.
    fn step_match(&mut self, action: i64) -> PyResult<([f64; 2], bool, bool)> {
        let env = &mut self.started()?.envs_mut()[0];
        let mover = env.game().seat();
        let step = env.step(action).map_err(env_error)?;
        let reward = |seat| if seat == mover { step.reward } else { step.opponent_reward };
        Ok(([0, 1].map(reward), step.terminated, step.truncated))
    }

    /// The seat to move in a match, and PettingZoo's `info` for each seat.
    fn match_infos<'py>(&self, py: Python<'py>) -> PyResult<(u8, Vec<Dict<'py>>)> {
        let env = self.env(0)?;
        let game = env.game().as_versus().ok_or_else(|| refusal("it is no match"))?;
        let info = |seat| {
            let info = PyDict::new(py);
            info.set_item(intern!(py, "score"), game.score_of(seat))?;
            info.set_item(intern!(py, "frame"), game.frame())?;
            info.set_item(intern!(py, "level"), env.level())?;
            let has_erred = seat == game.seat() && env.illegal_in_a_row() > 0;
            info.set_item(intern!(py, "illegal"), has_erred)?;
            Ok(info)
        };
        Ok((game.seat(), (0..2).map(info).collect::<PyResult<_>>()?))
    }

    fn observe<'py>(&mut self, py: Python<'py>, autoreset: bool) -> Seen<'py, Dict<'py>> {
        self.started()?.set_autoreset(autoreset);
        self.batch(py, py.detach(|| self.all.observe()))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        autoreset: bool,
    ) -> Transition<'py, Array<'py, f64>, Array<'py, bool>> {
        self.started()?.set_autoreset(autoreset);
        let actions = actions.as_array().to_vec();
        let (seen, steps) = py.detach(|| self.all.step(&actions)).map_err(env_error)?;
        let (observation, info) = self.batch(py, seen)?;
        let rewards = column(py, &steps, |step| step.reward);
        let terminated = column(py, &steps, |step| step.terminated);
        Ok((observation, rewards, terminated, column(py, &steps, |step| step.truncated), info))
    }
}

impl Envs {
    fn env(&self, index: usize) -> PyResult<&Env> {
        self.all.envs().get(index).ok_or_else(unstarted)
    }

    fn started(&mut self) -> PyResult<&mut VecEnv> {
        self.env(0)?;
        Ok(&mut self.all)
    }

    fn batch<'py>(&self, py: Python<'py>, seen: Observation) -> Seen<'py, Dict<'py>> {
        let envs = self.all.envs();
        let (observation, mask) = self.encoding.arrays(py, seen, Some(envs.len()))?;
        let info = info(mask, |number| column(py, envs, number), |flag| column(py, envs, flag))?;
        Ok((observation, info))
    }
}

fn column<'py, Row, T: Element>(py: Python<'py>, rows: &[Row], of: fn(&Row) -> T) -> Array<'py, T> {
    PyArray1::from_iter(py, rows.iter().map(of))
}

/// Gymnasium's `info`, whose values `numbers` and `flags` read from one environment or from all.
fn info<'py, Numbers: IntoPyObject<'py>, Flags: IntoPyObject<'py>>(
    mask: Mask<'py>,
    numbers: impl Fn(fn(&Env) -> i64) -> Numbers,
    flags: impl Fn(fn(&Env) -> bool) -> Flags,
) -> PyResult<Dict<'py>> {
    let py = mask.py();
    let score = numbers(|env| env.game().score().try_into().unwrap_or(i64::MAX));
    let has_won = flags(|env| env.game().outcome() == Some(Outcome::Won));
    let info = PyDict::new(py);
    info.set_item(intern!(py, "action_mask"), mask)?;
    info.set_item(intern!(py, "score"), score)?;
    info.set_item(intern!(py, "level"), numbers(|env| env.level() as i64))?;
    info.set_item(intern!(py, "is_success"), has_won)?;
    info.set_item(intern!(py, "illegal"), flags(|env| env.illegal_in_a_row() > 0))?;
    Ok(info)
}

fn unstarted() -> PyErr {
    env_error(EnvError::ResetNeeded)
}
