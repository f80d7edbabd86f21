//! The linear SVM.
