# Proves the machine code: see docs/proofs.md.

.PHONY: prove
prove: have-python
	@$(PYTHON) -m harness.proofs $(ONLY_TARGET) $(ONLY_PRIMITIVE) \
		$(if $(filter file,$(origin PROFILE)),,--profile $(PROFILE)) -- $(call quote,$(PROOFS))
