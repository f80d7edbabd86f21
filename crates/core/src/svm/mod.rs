//! A linear SVM.
