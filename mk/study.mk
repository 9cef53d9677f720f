# The software study of coordinate systems and methods.


.PHONY: study study-plots
study: build/pksim | setup-synth ## Run the software study and rewrite docs/study/ [COUNT=N FORMULAS=SET]
	@mkdir -p build/study
	@for formulas in $(or $(FORMULAS),tuned paper); do \
	  echo "  STUDY  $$formulas"; \
	  build/pksim study --formulas $$formulas $(COUNT:%=--count %) > build/study/$$formulas.txt && \
	  mv build/study/$$formulas.txt docs/study/ || exit; \
	done
	@$(MAKE) study-plots

study-plots: | setup-synth ## Draw the study's plots and tables from the times in docs/study/
	@synth/bench/studies/study.sh
