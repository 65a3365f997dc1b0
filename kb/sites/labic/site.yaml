# An example, made from the public user guide of LABIC (UTFPR, Brazil). The centre has not
# reviewed it.
format: 1
name: LABIC
language: pt
scheduler: slurm
support:
  email: labic@utfpr.edu.br
  url: https://suporte.labic.ct.utfpr.edu.br
login:
  host: labic.utfpr.edu.br
  port: 8888
internet: none
containers:
  runtime: apptainer
  docker: no
lists_all_partitions: true
partitions:
  - name: debug
    default: true
    max_cpus: 2
    max_memory: 3 GB
    gpus: 0
  - name: l40s
    max_time: 2 days
    default_time: 4 h
    gpus: 4
    gpu_type: l40s
filesystems:
  - role: home
    path: /home/$USER
    quota: 100 GB
nodes:
  - names: [gpu06]
    gpus: 4
    gpu_vendor: nvidia
    gpu_type: l40s
  - names: [gpu11-r770]
    gpus: 2
    gpu_vendor: nvidia
    gpu_type: l40s
script_rules:
  - code: labic-no-internet
    answer: no-internet
    commands: |
      wget *://*
      curl *://*
      git clone *://*
      git clone *@*:*
      git pull*
      pip install *
      pip3 install *
      python* -m pip install *
      uv pip install *
      conda install *
      conda create *
      conda env create*
      mamba install *
      mamba create *
      hf download *
      huggingface-cli download *
      kaggle * download *
      gdown *
      ollama pull *
      apptainer *docker://*
      singularity *docker://*
      Rscript *install.packages(*
    unless: ["*--no-index*", "*--offline*", "*://localhost*", "*://127.0.0.1*", "*file://*",
             "*--no-deps *.whl"]
    messages:
      - lang: en
        text: "LABIC has no internet access, so this download fails. Download on your own computer and copy the files over."
      - lang: es
        text: "LABIC no tiene acceso a internet, así que esta descarga falla. Descarga en tu equipo y copia los archivos al clúster."
      - lang: pt
        text: "O LABIC não tem acesso à internet, então este download falha. Baixe no seu computador e copie os arquivos para o cluster."
      - lang: sk
        text: "LABIC nemá prístup na internet, preto toto sťahovanie zlyhá. Súbory stiahnite na svojom počítači a skopírujte ich na klaster."
      - lang: fr
        text: "LABIC n'a pas d'accès à Internet : ce téléchargement échoue. Téléchargez sur votre ordinateur, puis copiez les fichiers sur le cluster."
      - lang: ja
        text: "LABIC はインターネットに接続できないため、このダウンロードは失敗します。手元の PC でダウンロードしてからコピーしてください。"
  - code: labic-submit-from-tmp
    answer: submit-job
    folders: [/tmp, /tmp/*]
    messages:
      - lang: en
        text: "The job would start in `/tmp`, and the compute nodes do not see the login node's `/tmp`. Submit from your home."
      - lang: es
        text: "El trabajo empezaría en `/tmp`, y los nodos de cómputo no ven el `/tmp` del nodo de acceso. Envíalo desde tu home."
      - lang: pt
        text: "O job começaria em `/tmp`, e os nós de computação não veem o `/tmp` do nó de login. Submeta a partir do seu home."
      - lang: sk
        text: "Úloha by sa spustila v `/tmp`, ale výpočtové uzly nevidia `/tmp` prihlasovacieho uzla. Odošlite ju z domovského adresára."
      - lang: fr
        text: "Le job démarrerait dans `/tmp`, or les nœuds de calcul ne voient pas le `/tmp` du nœud de connexion. Soumettez-le depuis votre home."
      - lang: ja
        text: "ジョブは `/tmp` で始まりますが、計算ノードからログインノードの `/tmp` は見えません。ホームから投入してください。"
