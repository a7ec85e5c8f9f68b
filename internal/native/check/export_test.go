package check

// Run checks C that a test may have altered.
var Run = run
