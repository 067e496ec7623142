mod observing;
