package check

import "github.com/scenescope/scenescope/model/diag"

func filmCodes() []Entry {
	return []Entry{
		{
			"renderer-bends-nothing", diag.Warning, "the scene has fields, but its renderer scales them to nothing",
			"set the renderer's BendScale and FieldStrength",
		},
		{
			"field-unreached", diag.Warning, "no ray from the camera reaches a field",
			"move it into view, or give the rays more steps or distance",
		},
		{
			"rays-out-of-steps", diag.Warning, "most rays that are headed for a body run out of steps before it",
			"raise the renderer's StepsPerRay, or its StepLength",
		},
		{
			"mesh-without-collision", diag.Warning, "a mesh in view has no collision shape, so the film cannot see it",
			"give it a body with a shape, or put it in the group visual_only",
		},
		{
			"film-not-modelled", diag.Warning, "the scene uses a setting of the renderer that the film does not have",
			"switch it off to compare the two pictures",
		},
		{
			"film-unverified", diag.Note,
			"the film has something that follows the renderer's source, but was never compared with its pictures",
			"check an important result in the renderer",
		},
		{
			"film-defaults", diag.Note, "the scene has no RayBeamRenderer or no GrinFilmCamera",
			"add them to choose the film's settings",
		},
		{
			"overwritten-at-start", diag.Note, "a script changes a saved value when the game starts",
			"edit the script's override, or look at the game's values with `--runtime`",
		},
		{
			"startup-rule", diag.Error, "a start-up rule cannot be read or carried out",
			"correct `scenescope.startup.json`",
		},
	}
}
