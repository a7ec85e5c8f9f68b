package ir

// pureIntrinsics is indexed by an intrinsic's distance from firstPure.
var pureIntrinsics = [...]PureIntrinsic{{}}
