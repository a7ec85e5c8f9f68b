package ssa

import "slices"

// A Pass is one step from lifted code towards source.
type Pass struct {
	Name string // of the method that Run is
	Run  func(*Func)
	// The pass counts on the facts that it needs. Those that it gives hold from then on, until a pass spoils them.
	// A test checks the order of the passes against these.
	needs, gives, spoils facts
}

// A fact is something that holds of a function between two passes.
type fact string

type facts []fact

const (
	// Later passes undo what the rules would do, or make values that the rules do not know.
	rulesApply fact = "the rules may run"

	allocationsKnown fact = "the rules cannot take a subtraction from the stack pointer apart"
	folded           fact = "constants are folded, and equal values are one"
	frameOffsets     fact = "each fixed address in the frame is a Local"
	addressesKnown   fact = "each constant that is an address is an Addr"
	vaAreasKnown     fact = "no Local points at an unnamed argument"
	goCallsKnown     fact = "a call of an unknown Go function has its stack arguments and results"
	argumentsKnown   fact = "each call has all its arguments"
	cellsPromoted    fact = "only what a pointer may reach is left in the frame"
	narrowed         fact = "each value has only the bytes that are used"
	choicesSet       fact = "a choice that a branch makes again has no unset side"
	switchesKnown    fact = "a switch is on its operand, and not on the address that it jumps to"
	signatureKnown   fact = "arguments and results have their sizes"
	ownReturns       fact = "a return does not merge values"
	itemCounters     fact = "a loop over an array counts items"
	blockOperations  fact = "an expanded memset, memcpy or string is one value"
	ownResultKnown   fact = "the function says whether it returns a struct in memory"
	rerolled         fact = "unrolled stores are loops, and the frame has all its temporaries"
	regionsKnown     fact = "Frame.Regions is set"
	roomsKnown       fact = "a call says whether it returns a struct in memory"
	zerosWritten     fact = "a value that was tested to be 0 is written as 0"
	callsAreValues   fact = "a call with one result is that result"
	routesEmpty      fact = "the way from a call to a folded catch block stores nothing"
	guardsSettled    fact = "a guarded call has its block to itself, and its landings need no copies"
	endsKept         fact = "the end of an array is not the address of a library's variable"
	stepsTested      fact = "a loop tests its counter after the step"
	cheapRepeated    fact = "each user has its own copy of a cheap value"
	loadsPlaced      fact = "a load is in the branch that uses it"
	valuesPlaced     fact = "each value is just before its first use"
	edgesHoldCopies  fact = "a block that leads to a phi leads nowhere else"
	inliningKnown    fact = "Value.Inlined is set"
	variablesKnown   fact = "Func.Variables is set"
	stepsInPlace     fact = "a step has its counter's variable"
)

// FramePasses build the function and settle its calls and its stack.
var FramePasses = []Pass{
	{Name: "build", Run: (*Func).build,
		gives: facts{rulesApply}},
	{Name: "findAllocations", Run: (*Func).findAllocations,
		gives: facts{allocationsKnown}},
	{Name: "fold", Run: (*Func).fold,
		needs: facts{rulesApply, allocationsKnown}, gives: facts{folded, frameOffsets}},
	{Name: "followStackPointer", Run: (*Func).followStackPointer,
		needs: facts{rulesApply, folded}, gives: facts{frameOffsets}},
	{Name: "findAddresses", Run: (*Func).findAddresses,
		needs: facts{folded}, gives: facts{addressesKnown}},
	{Name: "resolveVariadic", Run: (*Func).resolveVariadic,
		needs: facts{frameOffsets}, gives: facts{vaAreasKnown}},
	{Name: "settleGoCalls", Run: (*Func).settleGoCalls,
		needs: facts{frameOffsets}, gives: facts{goCallsKnown}},
	{Name: "settleArguments", Run: (*Func).settleArguments,
		needs: facts{frameOffsets, addressesKnown, goCallsKnown}, gives: facts{argumentsKnown}},
	{Name: "promote", Run: (*Func).promote,
		needs: facts{rulesApply, frameOffsets, vaAreasKnown, argumentsKnown},
		gives: facts{cellsPromoted}, spoils: facts{addressesKnown}},
}

// Passes is the whole pipeline.
var Passes = slices.Concat(FramePasses, []Pass{
	{Name: "dropCleanups", Run: (*Func).dropCleanups,
		needs: facts{cellsPromoted}, gives: facts{routesEmpty}},
	{Name: "optimise", Run: (*Func).optimise,
		needs: facts{rulesApply, cellsPromoted}, gives: facts{folded, narrowed}},
	{Name: "findAddresses", Run: (*Func).findAddresses,
		needs: facts{folded}, gives: facts{addressesKnown}},
	{Name: "dropUnsetChoices", Run: (*Func).dropUnsetChoices,
		needs: facts{folded, cellsPromoted}, gives: facts{choicesSet}},
	{Name: "recoverSwitches", Run: (*Func).recoverSwitches,
		needs: facts{narrowed, addressesKnown}, gives: facts{switchesKnown}},
	{Name: "settleSignature", Run: (*Func).settleSignature,
		needs: facts{narrowed, argumentsKnown}, gives: facts{signatureKnown}},
	{Name: "separateReturns", Run: (*Func).separateReturns,
		needs: facts{signatureKnown}, gives: facts{ownReturns}, spoils: facts{folded}},
	{Name: "countItems", Run: (*Func).countItems,
		needs: facts{narrowed}, gives: facts{itemCounters}, spoils: facts{folded}},
	{Name: "optimise", Run: (*Func).optimise,
		needs: facts{rulesApply, cellsPromoted}, gives: facts{folded, narrowed}},
	{Name: "recoverBlockOperations", Run: (*Func).recoverBlockOperations,
		needs: facts{folded, cellsPromoted}, gives: facts{blockOperations}},
	{Name: "findResultInMemory", Run: (*Func).findResultInMemory,
		needs: facts{folded, signatureKnown}, gives: facts{ownResultKnown}},
	{Name: "reroll", Run: (*Func).reroll,
		needs: facts{blockOperations, switchesKnown}, gives: facts{rerolled}, spoils: facts{folded}},
	{Name: "fold", Run: (*Func).fold,
		needs: facts{rulesApply}, gives: facts{folded, frameOffsets}},
	{Name: "findRegions", Run: (*Func).findRegions,
		needs: facts{folded, cellsPromoted, blockOperations, rerolled}, gives: facts{regionsKnown}},
	{Name: "sizeGuessedResults", Run: (*Func).sizeGuessedResults,
		needs: facts{regionsKnown}, gives: facts{roomsKnown}},
	{Name: "useKnownZeros", Run: (*Func).useKnownZeros,
		needs: facts{folded, ownReturns}, gives: facts{zerosWritten}},
	{Name: "settleCalls", Run: (*Func).settleCalls,
		needs: facts{argumentsKnown}, gives: facts{callsAreValues}, spoils: facts{rulesApply}},
	{Name: "keepEndPointers", Run: (*Func).keepEndPointers,
		needs: facts{addressesKnown}, gives: facts{endsKept}, spoils: facts{rulesApply}},
	{Name: "testSteppedValue", Run: (*Func).testSteppedValue,
		needs: facts{itemCounters}, gives: facts{stepsTested}, spoils: facts{rulesApply}},
	{Name: "repeatCheapValues", Run: (*Func).repeatCheapValues,
		needs: facts{stepsTested}, gives: facts{cheapRepeated}, spoils: facts{rulesApply, folded}},
	{Name: "settleGuards", Run: (*Func).settleGuards,
		needs: facts{routesEmpty, callsAreValues, cheapRepeated}, gives: facts{guardsSettled}, spoils: facts{rulesApply}},
	{Name: "sinkLoads", Run: (*Func).sinkLoads,
		needs: facts{cheapRepeated, guardsSettled}, gives: facts{loadsPlaced}},
	{Name: "sink", Run: (*Func).sink,
		needs: facts{loadsPlaced}, gives: facts{valuesPlaced}},
	{Name: "prepareEdges", Run: (*Func).prepareEdges,
		needs: facts{ownReturns}, gives: facts{edgesHoldCopies}, spoils: facts{rulesApply}},
	{Name: "inline", Run: (*Func).inline,
		needs: facts{valuesPlaced, edgesHoldCopies, callsAreValues, roomsKnown}, gives: facts{inliningKnown}},
	{Name: "coalesce", Run: (*Func).coalesce,
		needs: facts{inliningKnown, edgesHoldCopies}, gives: facts{variablesKnown}},
	{Name: "repeatSteps", Run: (*Func).repeatSteps,
		needs: facts{variablesKnown}, gives: facts{stepsInPlace}},
})
