//! What all the readers of one compilation share, and what is remembered for the next.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Reader;
use crate::compiler::library::Library;
use crate::schema::Timing;
use crate::{Address, Document, Problem, Value};

/// More than anyone reads. Past it, no time goes into finding nearest names.
pub(crate) const MOST_PROBLEMS: usize = 1000;

pub(crate) struct Context<'a> {
    pub document: &'a Document,
    pub timing: Timing,
    pub library: RefCell<Library>,
    pub memos: RefCell<Memos>,
    pub log: RefCell<Log>,
}

/// What compiling leaves behind besides its result. A memo keeps its share, to give again.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub problems: Vec<Problem>,
    /// Read or looked for, as [`real`](crate::paths::real) paths.
    pub files: Vec<PathBuf>,
    memos: Vec<MemoKey>,
}

/// A value's address, and the line of the compiler that asked.
type MemoKey = (Address, &'static Location<'static>);

#[derive(Default)]
pub(crate) struct Memos {
    /// What every memo depends on: the document's path and its timing.
    basis: Option<(PathBuf, Timing)>,
    entries: HashMap<MemoKey, Memo>,
}

struct Memo {
    value: Option<Value>,
    /// The inputs and the result, as a pair.
    kept: Box<dyn Any + Send + Sync>,
    log: Log,
}

/// Compares by pointer: for an input of a memo that is itself the result of one.
pub(crate) struct Same<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Context<'_> {
    /// Reads a document from its top. Afterwards, the memos that `read` did not use are dropped.
    pub fn run<T>(
        document: &Document,
        timing: Timing,
        library: &mut Library,
        memos: &mut Memos,
        read: impl FnOnce(&Reader) -> T,
    ) -> (T, Log) {
        let basis = Some((document.path().into(), timing));
        if memos.basis != basis {
            *memos = Memos { basis, entries: HashMap::new() };
        }
        let context = Context {
            document,
            timing,
            library: take(library).into(),
            memos: take(memos).into(),
            log: RefCell::default(),
        };
        let result = read(&Reader::top(&context));
        (*library, *memos) = (context.library.into_inner(), context.memos.into_inner());
        let log = context.log.into_inner();
        let used: HashSet<_> = log.memos.iter().collect();
        memos.entries.retain(|key, _| used.contains(key));
        (result, log)
    }

    pub fn is_overwhelmed(&self) -> bool {
        let problems = &self.log.borrow().problems;
        problems.len() > MOST_PROBLEMS && problems.last().is_some_and(Problem::is_error)
    }
}

impl Memos {
    pub fn forget(&mut self, file: &Path) {
        // A model that failed to load has not said which other files it wants, so any of them may be this one.
        let has_failed = |log: &Log| !log.files.is_empty() && log.problems.iter().any(Problem::is_error);
        let reads = |log: &Log| log.files.iter().any(|used| used.starts_with(file));
        self.entries.retain(|_, memo| !reads(&memo.log) && !has_failed(&memo.log));
    }
}

impl Log {
    fn append(&mut self, other: &Self) {
        self.problems.extend_from_slice(&other.problems);
        self.files.extend_from_slice(&other.files);
        self.memos.extend_from_slice(&other.memos);
    }

    fn lengths(&self) -> [usize; 3] {
        [self.problems.len(), self.files.len(), self.memos.len()]
    }

    fn since(&self, [problems, files, memos]: [usize; 3]) -> Self {
        Self {
            problems: self.problems[problems..].to_vec(),
            files: self.files[files..].to_vec(),
            memos: self.memos[memos..].to_vec(),
        }
    }
}

impl Reader<'_> {
    /// Gives the last compilation's result and problems again, unless this value, `inputs`, the timing or a file that
    /// `compile` read has changed. Whatever else `compile` looks at must be among the inputs.
    #[track_caller]
    pub fn memo<I, T>(&self, inputs: I, compile: impl FnOnce() -> T) -> T
    where
        I: PartialEq + Send + Sync + 'static,
        T: Clone + Send + Sync + 'static,
    {
        let (context, key) = (self.context, (self.address.clone(), Location::caller()));
        context.log.borrow_mut().memos.push(key.clone());
        if let Some(memo) = context.memos.borrow_mut().entries.get_mut(&key)
            && let Some((known, result)) = memo.kept.downcast_ref::<(I, T)>()
            && memo.value.as_ref() == self.value
            && *known == inputs
        {
            // An equal value may be another copy, as after reloading; holding this one makes the next test a pointer's.
            memo.value = self.value.cloned();
            context.log.borrow_mut().append(&memo.log);
            return result.clone();
        }
        let (start, was_overwhelmed) = (context.log.borrow().lengths(), context.is_overwhelmed());
        let result = compile();
        if !was_overwhelmed && !context.is_overwhelmed() {
            let log = context.log.borrow().since(start);
            let memo = Memo { value: self.value.cloned(), kept: Box::new((inputs, result.clone())), log };
            context.memos.borrow_mut().entries.insert(key, memo);
        }
        result
    }
}
