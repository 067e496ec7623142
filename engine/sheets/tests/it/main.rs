mod bad_files;
mod doubts;
mod drawn;
mod harmonize;
mod layouts;
mod spellings;
mod values;
