# Machine-translated from the English by a language model. No native speaker has checked it.

data-frontier_regions-glacier-name = El Glaciar
data-frontier_regions-glacier-description = La nave resbala sobre el hielo
data-set_pieces-glacier_floes-name = Témpanos
