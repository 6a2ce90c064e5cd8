//! The ending of an English plural, which a verb has in the third person too.

use crate::language::endings::Endings;

pub const ENDINGS: Endings = &[
    ("sis", "ses"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
    ("ch", "ches chs"),
    ("sh", "shes"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("y", "ies ys"),
    ("ife", "ives"),
    ("lf", "lves lfs"),
    ("eaf", "eaves"),
    ("fe", "fes ves"),
    ("f", "fs ves"),
    ("o", "os oes"),
    ("", "s"),
];
