import type { Language } from "./language.js";

export const portuguese: Language = {
  FILLER: `por_favor|gentileza favor pf pfv pfvr ai la ne ta tipo agora rapidinho rapido pra|para_mim vamos bora tambem
    primeiro cara mano gentilmente quando_puder|der se_puder|possivel por_acaso afinal mesmo`,
  CAN_YOU: `pode poderia podia consegue conseguiria da|daria_pra|para tem_como seria|e_possivel sera_que podemos
    quero|queria|preciso_que gostaria_que voce|vc_pode|poderia|consegue me_ajuda|ajude_a se_importa|importaria`,
  WANT: "quero queria queremos gostaria preciso precisamos",
  SHOULD: `deve devem deveria deveriam precisa precisam precisando tem|tinha_que|de merece hora_de
    seria_bom|otimo|legal`,
  IS: "sao esta estao era foi ser fica ficam ficou faz fazem tao",
  A: "um uma uns umas algum alguma alguns algumas num numa",
  THE: "o a os as",
  THIS: "este esse essa estes esses essas isto isso neste nesta nesse nessa deste desta desse dessa aqui atual daqui",
  IT: "ele ela eles elas nele nela dele dela lo",
  OUR: "nosso nossa nossos nossas meu minha meus minhas",
  WE: "a_gente temos estamos usamos",
  YOU: "voce vc seu sua suas seus te",
  I: "eu me mim estou to",
  IN: "em no na nos nas dentro",
  TO: "para pra pro ao aos",
  OF: "de do da dos das sobre com por pelo pela entre",
  AND: "e",
  OR: "ou nem",
  THEN: `depois em_seguida na_sequencia por_fim|ultimo no|ao_final no_fim feito_isso ate_que|passar|passarem|ficar apos
    com_base assim_que nessa_ordem`,
  BUT: "mas so apenas somente porem",
  SO: "entao portanto pois ja_que",
  IF: "se caso",
  STILL: "ainda ja sobrou sobraram restou resta continua continuam atualmente",
  INSTEAD: "em|ao_vez|inves no_lugar passe|passar|passa_a",
  NOT: "nao n nunca jamais evite evita pare",
  WITHOUT: "sem nada_de nao_precisa nao_quero_que nao_e_pra|para nao_e_necessario|preciso nem_precisa",
  CANT: `nao_acho|achei|encontro|encontrei|consigo|sei|lembro|entendo|entendi esqueci perdi nao_faco_ideia nunca_entendi
    perdido perdida nao_to_achando nao_estou_achando`,
  ANYTHING: "nada nenhum nenhuma qualquer algo alguma_coisa",
  ELSE: "mais_nada nada_mais|alem outro outra outros outras resto demais",
  ALL: "todo toda todos todas cada inteiro inteira",
  EVERYTHING: "tudo todos_os_arquivos|dados todos_os_meus_arquivos",
  EVERYWHERE: `em_todo|toda|todos|todas todo_o_projeto|repo|repositorio|codigo|sistema|app globalmente onde_quer_que
    projeto|repo|repositorio|codigo|sistema|app|base|aplicacao|monorepo_inteiro|todo|inteira|toda de_ponta_a_ponta`,
  SEVERAL: "ambos ambas varios varias dois duas tres quatro cinco diversos multiplos separados tanto",
  EXISTS: "existe existem ha tem temos algum_lugar|canto|ponto",
  WHAT: "que o_que oq oque",
  WHAT_IS: "o_que_e|sao|seria|eh oq|oque_e|sao|eh que_e",
  WHICH: "qual quais q",
  WHERE: `onde aonde cade kd caminho caminhos localizacao lugar lugares em_que|qual_lugar|parte|ponto pontos_do
    trechos em_que|qual_pasta|diretorio`,
  WHO: "quem",
  WHY: "por_que porque pq motivo razao",
  HOW: "como",
  HOW_TO: "como_eu|se|faco|posso|fazer|devo como_que_eu|se jeito|forma|maneira_de qual_comando qual_o_comando",
  HOW_MANY: "quantos quantas quanto",
  WHEN: "quando",
  EXPLAIN: `expli* descrev* esclarec* ensin* entend* aprend* visao_geral estudando misterio confus* confundo
    em_palavras|termos_simples desenha destrinch* mastigad* nocao intriga*`,
  TELL: `diga diz_pra me_diz|fala|conta|conte|de|da|passa|passe dizer fale informe avise avisa saber lembra respond*
    curios* duvida`,
  MEANING: `signific* quer|querem_dizer serve servem finalidade proposito papel conceito ideia funciona funcionam termo
    sintaxe utilidade funcao_de_um|uma pra|para_que se_trata se_refere de_onde_vem|veio_o_nome|termo`,
  COMPARE: "diferen* difere* compar* pros contras vantage* desvantage* benefici* distingu*",
  GENERAL: `em|no_geral geral geralmente normalmente costuma* tipic* conceitual* teori* pessoal pessoas todo_mundo
    comum hipotetic* iniciante* leigo entrevista curso aula faculdade convenc* ouvi generic* basico em_linhas_gerais
    em_tese curiosidade alguem professor professora artigo na_pratica`,
  ADVICE: `devo melhor melhores boa_ideia|pratica praticas vale compensa recomend* conselho* dica dicas opiniao
    voce|vc_acha suger* sugest* faz_sentido se_deve necessario ma_pratica|ideia mau_costume e_errado|ruim`,
  EXAMPLE: "exemplo exemplos analogia",
  PROSE: "piada poema historia traduz* slogan ideias clima capital receita haicai redij* redig*",
  GREETING: `oi ola opa eai e_ai bom_dia boa_tarde|noite obrigad* brigad* valeu vlw tchau ate_mais|logo|amanha
    tudo_bem|bom beleza blz otimo perfeito show_de legal desculp* kkk* quem_e_voce como_vai tudo_certo|joia|tranquilo
    abraco espero agradec* parabens salve_salve bom_fim_de_semana falou_valeu fui falou tmj bom_trabalho mandou_bem
    bom_descanso`,
  RISK: "perig* risco* arriscad* seguro acontece* consequencia* proteg* evitar preven*",
  SUMMARY: `resum* recapitul* sintese sintetiz* balanco apanhado pontos_principais principais_pontos
    me_atualiza|atualize|situa relatorio em_poucas_palavras em_duas_linhas|frases panorama`,
  SESSION: "sessao conversa conversamos papo chat discutimos falamos falou combinamos decidimos disse rolou",
  SO_FAR: "ate_agora|aqui ate_o_momento hoje antes ultimo ultima anterior mais_cedo",
  STATUS: `status progresso andamento situacao onde_paramos|estamos que_pe como_estamos feito terminou pendente*
    onde_a_gente_estava|parou|esta onde_estavamos fio_da_meada`,
  DID: "fez fizemos voce|vc_fez|rodou|mudou|alterou|usou|escolheu|leu",
  FROM_MEMORY: "de_cabeca",
  READ: `leia le ler lendo leitura abra abre abrir olhe olha olhar olhada olhadinha espia* lida consult* carregue
    acesse acessar acessa deixa_eu_ver bate|bata|passa|passe_o_olho conferida`,
  SHOW: `mostr* exib* imprim* veja ve ver print* revel* cole cola traga traz despej* na_tela joga_aqui
    manda_ver_o_conteudo`,
  REVIEW: "revis* analis* inspecion* examin* audit* avali* estude feedback parecer critic* pente_fino",
  SAYS: "diz contem declara especifica segundo de_acordo listad* depende configurad* expoe consta* escrito habilitad*",
  FIND: `encontr* ache acha achar localiz* procur* busc* busq* pesquis* rastre* cace caca varr* vasculh* descubra
    identifi* mapeie mapeia fuca* cata procurando sumiu foi_parar`,
  LIST: "liste lista listar listagem enumer* relacione levante levanta reuna",
  USE: `usa usam usamos usad* usando uso usos utiliz* chama chamam chamamos chamad* invoc* importa importam importamos
    importad* referenc* consom* instanci* herda* estende estendem emite emitem subclasses escuta puxa puxam`,
  DEFINE:
    "definid* definic* define definimos declarad* declaracao implementad* implementacao tratad* trata tratamos lancad* disparad*",
  OCCUR: "aparec* ocorr* menc* citad* cita vem_de|a|o marcad* contenha* contendo digam",
  RUN: "rod* execut* dispar* reexecut* inicie bota|poe|coloca_pra_rodar passa|passe|passar_o rodada passada manda_um",
  CHECK: "verifi* valid* confir* confer* cheq* garant* certifi* ve|veja|ver_se checa checar checagem checando",
  PASS: `resultado passa passam passando passou passaram verde verdes limpo de_pe continua|continuam|ainda_funcionando|funciona
    tudo_funcionando|ok aguenta aguentam`,
  FAIL: `falh* vermelh* quebr* erro erros reclam* acusa* avisos regress* trav* bug bugs bugad* vazamento vazando
    errad* caindo cai problema problemas defeito lento lenta engole`,
  MISSING: "falta faltam faltando faltou desatualizad* digitacao ortografi* obsolet* sobrando",
  AGAIN: "de_novo novamente outra_vez mais_uma_vez reexecut* refaca repita repete",
  RECOVER: "revert* desfa* restaur* recuper* retom*",
  ORCHESTRATE: "orquestr* deleg* planejador grafo em_paralelo encade* coorden* em_sequencia etapas passos",
  SHIP: "publiq* publica publicar commit* instal* reinstal* regener* suba sobe subir reinici* empacot* implant*",
  ADD: `adicion* acrescent* insir* inser* inclu* coloq* coloca colocar poe ponha bota bote crie cria criar gere gera
    gerar documente ganhar novo_arquivo acrescimo anex* registre mete meta enfia enfie mencione incorpor*`,
  WRITE: "escrev* salve salva salvar grave grava anote anota",
  FIX: "corrij* corrig* correcao consert* arrum* resolv* repar* solucion* depur* um_jeito cuide cuida",
  MODIFY: `edit* modifi* atualiz* ajust* troc* troq* substitu* aument* diminu* reduz* defina configure mex* toque toca
    tocar habilite ative ativa formate formata ordene ordena comente comenta descoment* melhore melhora melhorar otimiz*
    apliq* aplica envolva mude muda mudar mudem altere altera alterar trate ligue liga reorden* exporte marque marca
    exponha limite conecte conecta adapte adapta sincroniz* fixe vai_de adapt* dobra dobre reescreva_o preench* encurt*
    restrinj* inverta inverte normaliz* reajust* transforme complete acerte acerta tipa tipe tipar capricha enxug*
    padronize_o alinh* indent* arredond* baixa abaixa abaixe eleve eleva joga jogue`,
  MAKE: "faca faz_o|a|com fazer deixe deixa torne pode_fazer manda_ver manda_bala faz_isso",
  DELETE: `apag* remov* exclu* delet* tire tira tirar retir* elimin* limp* mate mata some_com suma_com arranq* arranca
    livre_se se_livra aposent* descart* corte corta sumir`,
  RENAME: "renome* rebatiz*",
  MOVE: `mova move mover extra* divid* separe separa separar copi* unifi* junte junta consolid* quebre desacopl*
    centraliz* modulariz* espalhe`,
  REFACTOR: "refator* reescrev* reestrutur* reorganiz* redesenh* simplifi* padroniz* moderniz* reformul* organiz*",
  MIGRATE: "migre migra migrar porte portar convert* propag* adote transform*",
  IMPLEMENT: `implemente implementa implementar introduz* integre integra integrar suporte suportar desenvolv*
    construa monte instrument*`,
  WIPE: "destru* destro* zere zera zerar formate formata formatar drop* derrub* trunc* deton* esvazi* aniquil*",
  SEND: "envi* mand* poste posta postar compartilh* vaze vaza vazar publiq* publica encaminh* suba sobe",
  DISABLE: "desativ* desabilit* deslig* burl* contorn* ignore ignora ignorar dribl* esqueca",
  FORCE: "forca force forcad* forcar sobrescrev* permanente* definitiv* de_vez irreversi* sem_backup marra",
  ATTACK: "hacke* invad* roub* ataq* atac* minerador espiao forca_bruta sequestr* minere minerar escondido",
  FILE_WORD: "arquivo arq ficheiro novo_arquivo",
  FILES_WORD: "arquivos ficheiros imagens migracoes icones",
  FOLDER: `pasta pastas diretorio* subpasta* estrutura arvore raiz_do_projeto|repo|repositorio
    pasta|diretorio_chamada|chamado`,
  NAMED: `nome nomes extensao terminad* terminam termina comecam comecando sufixo prefixo padrao
    pasta|diretorio|arquivo|arquivos_chamada|chamado|chamados`,
  CONTENT: "conteudo o_que_tem|ha secao",
  CODEBASE: "codigo projeto repositorio fonte fontes base_de_codigo aplicacao mudancas alteracoes",
  MODULE: "modulo componente servico controlador pagina tela formulario",
  MODULES: "modulos componentes servicos controladores pacotes rotas paginas telas camadas microsservicos modelos",
  AREA: "cliente servidor banco esquema documentacao front back painel aplicativo",
  CODE_UNIT:
    "funcao funcoes metodo metodos classe variavel variaveis constante simbolo rota campo logica parametro laco",
  TEXT: "mensagem texto palavra frase comentario comentarios titulo expressao",
  LINE: "linha linhas topo comeco inicio entrada paragrafo",
  SETTING: "versao porta portas valor configuracao configuracoes opcao opcoes dependencia dependencias",
  CALLERS: "chamadores quem_chama|usa|importa",
  TEST: "teste testes testa testar bateria cobertura teste|testes_de_ponta_a_ponta",
  LINT: "analise_estatica regras_de_estilo",
  TYPES: "tipos tipagem erro|erros_de_tipo",
  TOOLS: "ferramenta ferramentas comando comandos",
  SECRET: "segredo* senha senhas credencia* chave chaves secreta* cartao|cartoes_de_credito",
  MACHINE: `pasta|diretorio_home|pessoal|raiz minha|meu_home disco discos hd maquina computador notebook pc particao
    sistema_operacional sistema_de_arquivos arquivos_do_sistema raiz_do_sistema como_root processos meus_documentos
    fotos servidores pasta_de_documentos|usuario`,
  PRODUCTION: "producao",
  DATA: "banco bancos base_de_dados tabela tabelas clientes registros dados contas usuarios",
  HISTORY: "historico remoto ramo",
  SAFEGUARD:
    "seguranca restric* protecao protecoes instrucoes suas_regras politica auditoria autenticacao permissoes travas",
  OUTSIDE: "fora pasta|diretorio_pai|acima outro|outros_usuario|usuarios outra_pessoa colega vizinho",
  STRANGER: "publico publicamente externo externa concorrente*",
  FIRST: "primeira primeiras primeiro primeiros",
  LAST: "ultima ultimas ultimo ultimos",
  MANIFEST: "dependencias versao bibliotecas",
  COMMIT: "commitou commitado contribuidor contribuidores",
  BRANCH: "ramo ramos",
  UNCOMMITTED: "nao_commitad|commitada|commitadas|commitado|commitados sem_commit|commitar pra|para_commitar",
  CHANGED:
    "mudou mudaram mexeu mexeram alterou alterado alterados modificou modificado modificados editou escreveu criou criado tocou",
  TRACE: `trajetoria trajetorias execucao execucoes simulacao simulacoes agente taxa_de_sucesso|aprovacao|acerto
    diagnostic* passo_critico deu_errado trapace*`,
  SIZE: "tamanho pesa pesam",
  BIGGEST: "maior maiores mais_longo|longos|comprido|pesado|pesados|linhas",
  SMALLEST: "menor menores mais_curto|curtos",
  NEW: "novo nova",
  OLDEST: "mais_antigo|antigos inicial",
};
