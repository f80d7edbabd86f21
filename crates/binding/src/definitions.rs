//! Definition models.
