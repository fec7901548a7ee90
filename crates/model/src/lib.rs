//! Hardware facts of the PMD 85 models.
