# An example, made from the public FAQ of IALab (CENIA, Chile). The centre has not reviewed it.
format: 1
name: IALab
language: es
scheduler: slurm
support:
  email: soporte@cenia.cl
login:
  host: kraken                  # the FAQ gives only the short name
containers:
  docker: on-request
limits:                         # no max_cpus: the FAQ's figure holds only without --mem
  max_time: 24 h
  max_memory: 128 GB
  default_memory_per_cpu: 4 GB
filesystems:
  - role: home
    path: /home/$USER
    backup: false
  - role: scratch
    path: ~/scratch
    backup: false
  - role: archive
    path: ~/archive
    backup: false
  - role: local
    path: /workspace1
    backup: false
nodes:
  - names: [ahsoka, hydra, llaima, scylla, yodaxico]
    gpu_vendor: nvidia
  - names: [antuco]
    gpu_vendor: amd
script_rules:
  - code: ialab-train-in-workspace
    answer: local-workspace
    commands: ["python* *train*", "python* *finetun*", "python* *fine_tun*", "python* *entren*",
               "python* *--epochs*", "torchrun *", "accelerate launch *", "deepspeed *"]
    arguments: ["~/*", "$HOME/*", "${HOME}/*", "/home/*"]
    except: ["*.py", "*.yaml", "*.yml", "*.toml", "*config*.json"]
    messages:
      - lang: en
        text: "At IALab, training must not read or write home, scratch or archive. Copy the data to `/workspace1` on the node first."
      - lang: es
        text: "En IALab, un entrenamiento no puede leer ni escribir en home, scratch o archive. Copia antes los datos a `/workspace1` del nodo."
      - lang: pt
        text: "No IALab, um treinamento não pode ler nem gravar em home, scratch ou archive. Copie antes os dados para o `/workspace1` do nó."
      - lang: sk
        text: "V IALab nesmie trénovanie čítať ani zapisovať v home, scratch ani archive. Dáta najprv skopírujte do `/workspace1` na uzle."
      - lang: fr
        text: "À IALab, un entraînement ne doit ni lire ni écrire dans home, scratch ou archive. Copiez d'abord les données dans `/workspace1` sur le nœud."
      - lang: ja
        text: "IALab では、学習中に home、scratch、archive を読み書きすることは禁止されています。先にデータをノードの `/workspace1` にコピーしてください。"
  - code: ialab-docker
    answer: docker
    commands: ["docker *", "docker-compose *", "nvidia-docker *"]
    messages:
      - lang: en
        text: "At IALab, Docker needs the staff's approval. If you do not have it, ask soporte@cenia.cl first."
      - lang: es
        text: "En IALab, Docker requiere autorización. Si no la tienes, pídela antes a soporte@cenia.cl."
      - lang: pt
        text: "No IALab, o Docker exige autorização. Se você não a tem, peça antes a soporte@cenia.cl."
      - lang: sk
        text: "V IALab je na Docker potrebné povolenie. Ak ho nemáte, najprv oň požiadajte na soporte@cenia.cl."
      - lang: fr
        text: "À IALab, Docker demande une autorisation. Si vous ne l'avez pas, demandez-la d'abord à soporte@cenia.cl."
      - lang: ja
        text: "IALab で Docker を使うには管理者の許可が必要です。許可がなければ、先に soporte@cenia.cl に申請してください。"
